"""The students' names, as far as they can be told, so that the exercises can leave out sentences with one."""

import re
from functools import cache
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

from copygec.grammar.lexicon import tags
from copygec.text.normalisation import normal_form
from copygec.text.script import HAN
from copygec.text.words import cut, tokenizer

_WORD = re.compile(rf"[{HAN}]{{2,}}|[a-z]{{2,}}|[^\W\d_a-z{HAN}]{{2,}}")
_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z])")
_PADDING = re.compile(rf"(?<![{HAN}])([{HAN}])[\s_-]+")  # Registers write 王　芳.
_NO_NAME = re.compile("作文|作业|练习|同学|第.{1,2}[次篇课周]|的")
_INTRODUCTION = re.compile(
    "(?:我[叫姓]|(?:名|名字|朋友|同学|同屋)叫|名字是|(?:姓名|名字|学生|作者)[:：])"
    f"\\s*([{HAN}·]{{2,6}}|[a-z]+)?"
)
_HEADING = re.compile("[^，。！？]{2,20}")
_PERSON = "h"  # The lexicon's tag.


class Names:
    """It errs on the side of a name: a file called 我的周末 costs only the sentences with 周末."""

    def __init__(self) -> None:
        self._parts: set[str] = set()

    def learn(self, text: str) -> None:
        """A Chinese name is known by either end, since 王小明 is also called 小明."""
        for word in _words(text):
            self._parts.update([word] if word.isascii() else [word[:2], word[-2:]])

    def learn_from_file(self, name: str) -> None:
        """The name may be anywhere in a file's, as in 三班王芳周记 or AnnaLee."""
        stem = _PADDING.sub(r"\1", str(PurePosixPath(name).with_suffix("")))
        for word in _words(f"{stem} {_CAPITAL.sub(' ', stem)}"):
            self._parts.update([word] if word.isascii() else map("".join, pairwise(word)))

    def learn_from_paragraph(self, text: str) -> None:
        """Students introduce themselves, and sign their essays on a short line of its own."""
        for name in _INTRODUCTION.findall(_plain(text)):
            self.learn(name)
        for word in _words(text) if _HEADING.fullmatch(text.strip()) else ():
            if word.isascii() or (len(word) <= 4 and tags().get(cut(word)[0], _PERSON) == _PERSON):
                self.learn(word)

    def occur_in(self, sentence: str) -> bool:
        text = _plain(sentence)
        pieces = [text[i : i + 2] for i in range(len(text)) if not text[i].isascii()]
        return bool(_INTRODUCTION.search(text) or self._parts.intersection([*pieces, *_WORD.findall(text)]))


def seems_to_name(sentence: str) -> bool:
    """Whether jieba finds a person's name, as of a classmate whom nothing else introduces."""
    return any(
        flag.startswith("nr") and len(word) > 1 and tags().get(word, _PERSON) == _PERSON
        for word, flag in _tagger().cut(_plain(sentence))
    )


@cache
def _tagger() -> Any:
    from jieba.posseg import POSTokenizer  # It takes a second.

    return POSTokenizer(tokenizer())


def _words(text: str) -> list[str]:
    return _WORD.findall(_NO_NAME.sub(" ", _plain(text)))


def _plain(text: str) -> str:
    return normal_form(text, is_traditional=False).casefold()
