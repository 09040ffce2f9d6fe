"""The students' names, as far as they can be told, so that the exercises can leave out sentences with one."""

import re
from pathlib import PurePosixPath

from copygec.text.normalisation import normal_form
from copygec.text.script import HAN

_WORD = re.compile(f"[{HAN}]{{2,}}|[a-z]{{2,}}")
_NO_NAME = re.compile("作文|作业|练习|同学|第.{1,2}[次篇课周]|的")
_INTRODUCTION = re.compile(
    f"(?:我叫|我姓|名叫|我的.{{0,2}}名字?[是叫]|(?:姓名|名字|学生|作者)[:：])\\s*([{HAN}·]{{2,6}}|[a-z]+)?"
)


class Names:
    """It errs on the side of a name: a file called 我的周末 costs only the sentences with 周末."""

    def __init__(self) -> None:
        self._parts: set[str] = set()

    def learn_from_file(self, name: str) -> None:
        self._learn(_plain(str(PurePosixPath(name).with_suffix(""))))

    def learn_from_text(self, text: str) -> None:
        for name in _INTRODUCTION.findall(_plain(text)):
            self._learn(name)

    def occur_in(self, sentence: str) -> bool:
        text = _plain(sentence)
        pieces = [text[i : i + 2] for i in range(len(text)) if not text[i].isascii()]
        return bool(_INTRODUCTION.search(text) or self._parts.intersection([*pieces, *_WORD.findall(text)]))

    def _learn(self, text: str) -> None:
        """A Chinese name is known by either end, since 王小明 is also called 小明."""
        for word in _WORD.findall(_NO_NAME.sub(" ", text)):
            self._parts.update([word] if word.isascii() else [word[:2], word[-2:]])


def _plain(text: str) -> str:
    return normal_form(text, is_traditional=False).casefold()
