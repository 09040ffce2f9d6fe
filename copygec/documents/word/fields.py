"""Complex fields (ECMA-376 part 1, §17.16): an instruction, then the text that Word made from it.

Their marks lie among the runs, so fields can nest, and can reach over many paragraphs.
"""

import re
from dataclasses import dataclass, field

from copygec.documents.word.markup import Element, W

# WPS and older versions of Word write pinyin over a character as EQ … \o\ad(\s\up 9(dào),道).
_PINYIN = re.compile(r"\\s\\up ?\d+\([^()]*\)[,;]([^()\\]+)\)\s*$")
# An entry for an index or a table of contents shows nothing where it stands.
_INVISIBLE = {"XE", "TC", "TA"}
TYPED = {"HYPERLINK", "FORMTEXT"}
"""The fields whose text the author typed. Word writes any other's afresh when it updates the field."""
# Word ignores fields that nest deeper.
_DEEPEST = 20


def name_of(instruction: str) -> str:
    return "".join(instruction.split()[:1]).upper()


@dataclass
class _Field:
    instruction: list[str] = field(default_factory=list)
    has_result: bool = False
    name: str = ""


class Fields:
    """The fields that are open at a point in the text."""

    def __init__(self) -> None:
        self._open: list[_Field] = []

    @property
    def in_instruction(self) -> bool:
        return not all(each.has_result for each in self._open[:_DEEPEST])

    @property
    def allow_edits(self) -> bool:
        return all(each.name in TYPED for each in self._open[:_DEEPEST])

    def instruct(self, text: str) -> None:
        if self._open:
            self._open[-1].instruction.append(text)

    def mark(self, element: Element, unread: str) -> str | None:
        """Follow a `w:fldChar`. If it ends a field that Word draws from its instruction, return its text.

        That is the characters under pinyin, or else `unread`.
        """
        kind = element.get(f"{W}fldCharType")
        if kind == "begin":
            self._open.append(_Field())
        elif self._open:
            current = self._open[-1]
            instruction, current.instruction = "".join(current.instruction), []
            current.name = current.name or name_of(instruction)
            if kind == "separate":
                current.has_result = current.name != "EQ"
                current.instruction = [] if current.has_result else [instruction]
                return None
            self._open.pop()
            if not (current.has_result or current.name in _INVISIBLE or self.in_instruction):
                return match[1] if (match := _PINYIN.search(instruction)) else unread
        return None
