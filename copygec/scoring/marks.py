"""How well marks point at errors, whatever they propose: the measure of hints."""

from collections.abc import Sequence
from typing import NamedTuple

from copygec.text.alignment import align
from copygec.text.edits import Edit, Hint


class Pointing(NamedTuple):
    located: int  # Errors that a mark touches,
    errors: int  # and all of them.
    right: int  # Marks that touch an error,
    marks: int  # and all of them.
    clean_marked: int  # Sources that needed no change and have a mark,
    clean: int  # and all that needed none.


def touches(one: Edit | Hint, other: Edit | Hint) -> bool:
    return one.start <= other.end and other.start <= one.end


def count_marks(source: str, marks: Sequence[Edit | Hint], references: Sequence[str]) -> Pointing:
    """Counts against the reference that the most marks touch, then the one with the fewest errors."""

    def against(reference: str) -> Pointing:
        errors, clean = align(source, reference), source in references
        located = sum(any(touches(mark, error) for mark in marks) for error in errors)
        right = sum(any(touches(mark, error) for error in errors) for mark in marks)
        return Pointing(located, len(errors), right, len(marks), clean and bool(marks), clean)

    return max(map(against, references), key=lambda counts: (counts.right, -counts.errors))
