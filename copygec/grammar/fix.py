"""An edit in its sentence, in the form that recognisers read."""

from functools import cached_property
from typing import NamedTuple

from copygec.grammar.rule import Reason
from copygec.grammar.tagging import Word, tag, words
from copygec.text.edits import Edit
from copygec.text.normalisation import normal_form
from copygec.text.script import traditional_lead

# No rule looks further from its edit, and so a long paragraph costs no more than a sentence.
_CONTEXT = 40


class Finding(NamedTuple):
    """A reason, and the writer's words for its placeholders."""

    reason: Reason
    words: dict[str, str]


class Fix:
    """`wrong` and `right` are the text round an edit, before and after it, in Simplified script.

    `old` became `new`, which is `right[start:end]`. `written` and `corrected` are the same two texts in the
    writer's own script, character for character.
    """

    def __init__(self, source: str, edit: Edit) -> None:
        self.edit = edit
        before = source[max(0, edit.start - _CONTEXT) : edit.start].rpartition("\n")[2]
        after = source[edit.end : edit.end + _CONTEXT].partition("\n")[0]
        self.written, self.corrected = (before + side + after for side in (edit.original, edit.replacement))
        self.is_traditional = traditional_lead(self.corrected) > 0
        self.start, self.end = len(before), len(before) + len(edit.replacement)
        self.right = normal_form(self.corrected, self.is_traditional)
        self.new = self.right[self.start : self.end]
        self.old = normal_form(self.written, self.is_traditional)[self.start :][: len(edit.original)]
        self.wrong = self.right[: self.start] + self.old + self.right[self.end :]

    @cached_property
    def tagged(self) -> str:
        return tag(self.right)

    @cached_property
    def words(self) -> list[Word]:
        return words(self.tagged)

    def in_wrong(self, start: int, end: int) -> slice:
        """The part of `wrong` that became `right[start:end]`, if that span covers the edit."""
        return slice(start, end + len(self.old) - len(self.new))

    def finding(self, reason: Reason, start: int, end: int) -> Finding:
        """`right[start:end]` is the word or phrase that the reason is about."""
        edited = self.in_wrong(self.start, self.end)
        return Finding(
            reason,
            {
                "old": self.written[edited],
                "new": self.corrected[self.start : self.end],
                "wrong": self.written[self.in_wrong(start, end)],
                "right": self.corrected[start:end],
            },
        )
