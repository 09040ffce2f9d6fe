"""Two rounds of edits as one."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from copygec.text.edits import Edit, Hint, apply_edits, make_edit

_Mark = TypeVar("_Mark", bound=Edit | Hint)


def compose(source: str, first: list[Edit], second: list[Edit]) -> list[Edit]:
    """Edits of `source` with the effect of `first`, then `second`. Edits that touch become one."""
    between = apply_edits(source, first)
    # Each edit as a span of `between`, with how much it lengthened the text in each round.
    spans = [(e.start, e.end, 0, len(e.replacement) - len(e.original), e.confidence) for e in second]
    grown = 0
    for e in first:
        growth = len(e.replacement) - len(e.original)
        spans.append((e.start + grown, e.end + grown + growth, growth, 0, e.confidence))
        grown += growth
    groups: list[tuple[int, int, int, int, float]] = []
    for span in sorted(spans):
        if groups and span[0] <= groups[-1][1]:
            last = groups.pop()
            span = last[0], max(last[1], span[1]), last[2] + span[2], last[3] + span[3], min(last[4], span[4])
        groups.append(span)
    target = apply_edits(between, second)
    edits = []
    first_shift = second_shift = 0
    for start, end, first_growth, second_growth, confidence in groups:
        replacement = target[start + second_shift : end + second_shift + second_growth]
        edit = make_edit(source, start - first_shift, end - first_shift - first_growth, replacement)
        if edit.original != edit.replacement:
            edits.append(replace(edit, confidence=confidence))
        first_shift += first_growth
        second_shift += second_growth
    return edits


def fill_in(marks: Sequence[_Mark], others: Iterable[_Mark]) -> list[_Mark]:
    """`marks`, which are in order, with those of `others` that touch none of them."""
    return sorted(
        [*marks, *(other for other in others if is_clear(marks, other))], key=lambda mark: mark.start
    )


def is_clear(marks: Sequence[Edit | Hint], other: Edit | Hint) -> bool:
    """Whether `other` touches none of `marks`, which are in order."""
    index = bisect_left(marks, other.start, key=lambda mark: mark.end)
    return index == len(marks) or marks[index].start > other.end
