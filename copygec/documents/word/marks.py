"""What a reader of a Word copy is shown: changes, highlights and comments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from copygec.documents.correcting import Line
from copygec.documents.document import Showing
from copygec.grammar.practice import Answers, clue
from copygec.text.script import traditional_lead

AUTHOR = "copygec"


@dataclass(frozen=True, eq=False)
class Mark:
    """A span of a paragraph, under a comment if that isn't empty.

    With a `replacement` it is a tracked change. A `highlight` is that of a hint, or of a place for the
    student to mend. With neither, it is a remark.
    """

    start: int
    end: int
    comment: str = ""
    replacement: str | None = None
    highlight: Literal["hint", "place"] | None = None
    author: str = AUTHOR
    is_clue: bool = False  # Its comment was written to give no answer away.


def marks_of(lines: Sequence[Line], showing: Showing) -> list[list[Mark]]:
    """The marks that show each line's edits and hints."""
    is_traditional = showing.hide_answers and sum(traditional_lead(x.correction.source) for x in lines) > 0
    answers = Answers(finding.edit for line in lines for finding in line.findings if showing.hide_answers)
    return [sorted(_marks(x, showing, is_traditional, answers), key=lambda mark: mark.start) for x in lines]


def _marks(line: Line, showing: Showing, is_traditional: bool, answers: Answers) -> Iterator[Mark]:
    for edit, finding in zip(line.correction.edits, line.findings, strict=True):
        if showing.hide_answers:
            reach = edit.start == edit.end  # A gap is shown by the character on each side.
            text = clue(finding.text, finding.edit, showing.language, is_traditional, answers).text
            yield Mark(max(0, edit.start - reach), edit.end + reach, text, highlight="place", is_clue=True)
        else:
            yield Mark(edit.start, edit.end, finding.explanation.reason(showing.language), edit.replacement)
    for hint, doubt in zip(line.correction.hints, line.doubts, strict=True):
        yield Mark(
            hint.start, hint.end, doubt.reason(showing), highlight="hint", is_clue=showing.hide_answers
        )
