"""Lists of words as people type them and spreadsheets save them, and the keep list, which is the simplest."""

import re
from collections.abc import Iterator
from pathlib import Path

from copygec.errors import InputError
from copygec.text.files import read_lines
from copygec.text.script import HAN

ARROW = re.compile(r"[-=—–－＝]+[>＞]|[→⇒⟶⟹➔➜➡]\ufe0f?")
NUMERAL = "[一二三四五六七八九十]{1,3}"
_NUMBERING = (
    rf"[(（]?(?:\d{{1,4}}[.．、)）](?!\d)|{NUMERAL}(?:[.．)）]|、(?=\s*\w\w))|[a-z](?:\)|\.(?= +[^ -~])))"
)
_BULLET = re.compile(rf"^(?:{_NUMBERING}|[①-⑳•●]|[-*+>](?: \[[ x]\])?(?=\s))\s*(?=[\w\"'“‘「【《`*])")
# C# and a#b are words, and so is a #hashtag that stands first.
_COMMENT = re.compile(rf"(?:(?<=\S)\s+|(?<=[{HAN}]))(?:[#＃]|//)(?!.*(?:{ARROW.pattern}))[^\t]*$")
_WRAPPED = r"“[^“”]+”|‘[^‘’]+’|'[^']+'|「[^「」]+」|【[^【】]+】|`[^`]+`|\*\*[^*]+\*\*"
_REMARK = re.compile(r"(?<=\S)\s*[(（][^()（）]*[)）]")
_BETWEEN_WORDS = rf"[\t、，,；;。|]|(?<=[{HAN}])(?:[/：:]|\s+[-—–]*\s*(?=[{HAN}]))|(?<=\d) +(?=[{HAN}]{{2}})"
_KEPT = re.compile(rf"\s*(\"[^\"]+\"|{_WRAPPED}|(?:《[^《》]*》|(?!{_BETWEEN_WORDS}).)+)")


def list_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    """The numbered lines that hold anything, each without its bullet and the comment at its end."""
    for number, line in enumerate(read_lines(path), 1):
        line = line.replace("\ufeff", "").replace("\u200b", "").strip(" \u3000")
        if line.strip():
            yield number, line if is_comment(line) else _COMMENT.sub("", _BULLET.sub("", line))


def is_comment(line: str) -> bool:
    return line.lstrip().lstrip('"').startswith(("#", "＃", "//"))


def unwrapped(term: str) -> str | None:
    """What stands inside quotation marks, or Markdown's, if the term is wrapped in them."""
    return re.fullmatch(_WRAPPED, term) and (term[2:-2] if term.startswith("*") else term[1:-1])


def read_keep_list(path: str | Path) -> list[str]:
    """A line with several words may as well be one phrase, so both the line and its words are kept."""
    kept: list[str] = []
    for number, line in list_lines(path):
        kept.append(line.strip())
        if is_comment(line):
            continue
        if ARROW.search(line):
            raise InputError("this is a pair; give a list of pairs as the glossary", path, number)
        pieces = [piece for found in _KEPT.findall(_REMARK.sub("", line)) if (piece := found.strip())]
        words = [unwrapped(piece) or piece.strip('"') for piece in pieces]
        if len(words) > 1:
            words = [word for word in words if not word.isdecimal()]  # A row's number.
            if "、" not in line and (short := next((word for word in words if len(word) == 1), None)):
                cause = f"is “{short}” a word to keep? Put each word on its own line, or a phrase inside “ ”"
                raise InputError(cause, path, number)
        kept += words
    return list(dict.fromkeys(kept))
