"""Markdown. A sentence reads on through emphasis, a link's text and a soft break."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from markdown_it.token import Token

from copygec.documents.markdown.parser import DEEPEST, parse_blocks, parse_inline
from copygec.documents.markdown.switches import Switches
from copygec.documents.prose import STAND_IN, Prose, ProseBuilder
from copygec.documents.text_document import TextDocument
from copygec.errors import InputError
from copygec.text.edits import Edit

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9-]*)")
_STYLE_TAGS = {"a", "b", "big", "del", "em", "font", "i", "ins", "mark", "s", "small", "span", "strong", "u"}
_RAW_TAGS = {
    "code",
    "kbd",
    "math",
    "pre",
    "ruby",
    "samp",
    "script",
    "style",
    "sub",
    "sup",
    "svg",
    "tt",
    "var",
}
_WORDS = {"code_inline", "image", "opaque"}
_EMPHASIS = {"em", "strong", "s"}
_DELIMITERS = "*_~"
# What a glossary or a rule may write or remove, though the model can't. Inside a word, _ is no markup.
_MARKUP = re.compile(r"\][(:]|!\[|[*~`\[\]<>|\\${}\n]|(?<![^\W_])_|_(?![^\W_])|&#?\w+;")
_BLOCK_MARKER = re.compile(r"[\s>]*(?:(?:#+|[-+:]|\d+[.)])(?:\s+|$))*(?:[-=]{2}|=\s*$)?")


class Markdown(TextDocument):
    is_mdx = False

    def find_prose(self) -> Iterator[Prose]:
        self._switches = Switches(self.source, self.name)
        self._outside: set[int] = set()  # The gaps just before an emphasis opens, and just after one closes.
        spans = list(self.line_spans())
        env: dict[str, Any] = {"is_mdx": self.is_mdx}
        parent = ""
        cursor = 0
        for token in parse_blocks(self.source, env):
            if token.type == "html_block" and token.map:
                start, end = spans[token.map[0]][0], spans[token.map[1] - 1][1]
                self._switches.read(start, end)
            elif token.type == "inline" and token.map and token.content:
                places = _Places(
                    self.source, token.content, spans, token.map[0], cursor, parent in ("th", "td")
                )
                cursor = places.end
                # Without quotes, what an admonition shows as its title is the name of its kind.
                if places.found and (parent != "title" or self.source.startswith('"', places.end)):
                    yield from self._paragraph(parse_inline(token.content, env), places)
            elif token.nesting == 1:
                parent = "title" if token.type == "admonition_title_open" else token.tag
                if token.level >= DEEPEST - 1:
                    cause = f"lists and quotations nest too deeply here; the limit is {DEEPEST} levels"
                    raise InputError(cause, self.name, token.map[0] + 1 if token.map else None)

    def _paragraph(self, tokens: Iterator[Token], places: "_Places") -> Iterator[Prose]:
        builder = ProseBuilder(self.source)
        end, has_closed = -1, False  # Of the token before.
        for token in tokens:
            tag = _TAG.match(token.content) if token.type == "html_inline" else None
            name = tag[2].lower() if tag else ""
            if token.type == "prose":
                start = places.of(token.meta["start"])
                builder.text(start, start + len(token.content))
                if has_closed:
                    self._outside.add(start)
            elif token.tag in _EMPHASIS and token.nesting == 1:
                self._outside.add(end)
            elif token.type in ("text", "text_special"):
                # Beside Chinese punctuation, ** often fails to count as emphasis, but it is meant as that.
                if token.type != "text" or token.content not in ("**", "__", "~~"):
                    builder.show(token.content)
            elif token.type == "softbreak":
                builder.wrap()
            elif token.type == "hardbreak" or name == "br":
                yield builder.finish()
            elif token.type == "link_open" and token.markup == "autolink":
                _skip_to_link_close(tokens)
                builder.show(STAND_IN)
            elif token.type in _WORDS or (name and name not in _STYLE_TAGS):
                if tag and name in _RAW_TAGS and not tag[1] and not token.content.endswith("/>"):
                    _skip_to_end_tag(tokens, name)
                builder.show(STAND_IN)
            elif token.type == "html_inline":
                first = token.meta["start"]
                self._switches.read(places.of(first), places.of(first + len(token.content) - 1) + 1)
            end = start + len(token.content) if token.type == "prose" else -1
            if token.type != "text" or token.content:
                has_closed = token.tag in _EMPHASIS and token.nesting == -1
        yield builder.finish()

    def checks(self, offset: int) -> bool:
        return not self._switches.is_off(offset)

    def wants(self, prose: Prose, edit: Edit) -> bool:
        # Headings, cells and list items are seldom sentences, and the model would like to finish them.
        return not prose.finishes(edit)

    def spoils(self, prose: Prose, edit: Edit) -> bool:
        before = self.source[edit.start - 1] if edit.start else "\n"
        after = self.source[edit.end : edit.end + 1] or "\n"
        if not edit.replacement and all(c.isascii() or c.isspace() for c in (before, after)):
            return True  # Two pieces of markup would meet, or a line would open with a list's number.
        old, new = before + edit.original + after, before + edit.replacement + after
        if _MARKUP.findall(old) != _MARKUP.findall(new) or self._changes_block(edit):
            return True
        # Whether * opens or closes an emphasis depends on what kind of character stands on each side.
        return (before in _DELIMITERS and self._flips(edit.start, old[1], new[1])) or (
            after in _DELIMITERS and self._flips(edit.end, old[-2], new[-2])
        )

    def _changes_block(self, edit: Edit) -> bool:
        """Whether the line would open with other markers, such as those of a list or a definition."""
        start = self.line_at(edit.start)[1]
        if edit.start - start > 4 * DEEPEST:  # No markers reach so far.
            return False
        lead, rest = self.source[start : edit.start], self.source[edit.end : edit.end + 12].partition("\n")[0]
        old, new = (
            _BLOCK_MARKER.findall(lead + words + rest)[0] for words in (edit.original, edit.replacement)
        )
        return bool(old.split() != new.split())

    def _flips(self, gap: int, old: str, new: str) -> bool:
        kinds = _kind(old), _kind(new)
        return kinds[0] != kinds[1] and not (gap in self._outside and kinds == ("letter", "mark"))


class Mdx(Markdown):
    """It also has imports and exports, expressions in braces, and JSX."""

    is_mdx = True


class _Places:
    """Where a paragraph's content is in the source. The parser has cut off its indents and markers."""

    def __init__(
        self, source: str, content: str, spans: list[tuple[int, int]], row: int, cursor: int, is_cell: bool
    ) -> None:
        self._starts: list[int] = []
        self._shifts: list[int] = []
        self.end = cursor
        self.found = True  # It isn't for a title that the parser made up.
        offset = 0
        # In a table's cell, the parser has also taken the backslash from before each |.
        for i, piece in enumerate(re.split(r"(?=\|)", content) if is_cell else content.split("\n")):
            start, end = spans[row if is_cell else row + i]
            text = piece.lstrip(" \t")
            place = (
                source.find(text, max(start, self.end), end) if is_cell else source.rfind(text, start, end)
            )
            self.found &= place >= 0
            self.end = max(self.end, place + len(text))
            self._starts.append(offset)
            self._shifts.append(place - (offset + len(piece) - len(text)))
            offset += len(piece) + (not is_cell)

    def of(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._starts, offset) - 1]


def _skip_to_link_close(tokens: Iterator[Token]) -> None:
    next(token for token in tokens if token.type == "link_close")


def _skip_to_end_tag(tokens: Iterator[Token], name: str) -> None:
    for token in tokens:
        if token.type == "html_inline" and token.content.lower().startswith(f"</{name}"):
            return


def _kind(character: str) -> str:
    if character.isspace():
        return "space"
    return "mark" if unicodedata.category(character)[0] in "PS" else "letter"
