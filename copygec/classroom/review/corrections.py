"""The corrections that a version of an essay holds, told apart as copygec's and the teacher's own."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rapidfuzz.distance import Indel

from copygec.classroom.review.pairing import passages
from copygec.text.alignment import align, join_moves
from copygec.text.edits import Edit, Hint, apply_edits, make_edit

Mark = TypeVar("Mark", Edit, Hint)

_BRACKETED = re.compile(r"[（(【\[]([^（(【\[）)】\]]*)[）)】\]]")


class Corrected(NamedTuple):
    """A passage of the essay. Its edits have the essay's offsets."""

    start: int
    end: int
    edits: list[Edit]
    is_pair: bool  # With its edits made, it is a sentence that the teacher would have the student write.


def corrected(essay: str, copy: str, suggested: Sequence[Edit]) -> Iterator[Corrected]:
    """An edit that is one of `suggested` comes back as that very edit. The others are the teacher's."""
    taken = 0  # An insertion between two sentences is offered to both, but belongs to one.
    for start, end, target, is_alike in passages(essay, copy):
        if not is_alike:
            yield Corrected(start, end, [make_edit(essay, start, end, target)], False)
            continue
        source = essay[start:end]
        bare = _without_remarks(source, target)
        first = max(taken, bisect_left(suggested, start, key=lambda edit: edit.start))
        here = suggested[first : bisect_right(suggested, end, key=lambda edit: edit.end)]
        edits = [shifted(edit, start) for edit in _edits(source, bare, [shifted(e, -start) for e in here])]
        taken = first + len(here) - bool(here and here[-1] not in edits)
        yield Corrected(start, end, edits, bare == target)


def shifted(mark: Mark, by: int) -> Mark:
    return replace(mark, start=mark.start + by, end=mark.end + by)


def _without_remarks(source: str, target: str) -> str:
    """New words in new brackets are addressed to the student, as in 高心（错字）."""
    if _BRACKETED.search(source):
        return target
    return _BRACKETED.sub(lambda match: match[0] if match[1] in source else "", target)


def _edits(source: str, target: str, suggested: list[Edit]) -> list[Edit]:
    """A suggestion was kept if it lies on a shortest way from the source to the target.

    So it is found whether it was accepted, left pending or typed again, and even beside another change.
    """
    kept: list[Edit] = []
    for edit in suggested:
        before, after = apply_edits(source, kept), apply_edits(source, [*kept, edit])
        if Indel.distance(before, target) == Indel.distance(before, after) + Indel.distance(after, target):
            kept.append(edit)
    while True:
        between, made = apply_edits(source, kept), list(_as_made(kept))
        own = list(filter(_changes_words, join_moves(between, align(between, target))))
        altered = {edit for edit, span in made if any(_alters(other, edit, *span) for other in own)}
        if not altered:
            break
        kept = [edit for edit in kept if edit not in altered]
    placed = [(span, edit) for edit, span in made]
    for edit in own:
        grown = sum(
            len(each.replacement) - len(each.original) for each, (_, end) in made if end <= edit.start
        )
        placed.append(((edit.start, edit.end), shifted(edit, -grown)))
    return [edit for _, edit in sorted(placed, key=lambda each: each[0])]


def _as_made(edits: list[Edit]) -> Iterator[tuple[Edit, tuple[int, int]]]:
    """Each edit, with the span of its replacement once all are made."""
    grown = 0
    for edit in edits:
        yield edit, (edit.start + grown, edit.start + grown + len(edit.replacement))
        grown += len(edit.replacement) - len(edit.original)


def _changes_words(edit: Edit) -> bool:
    return edit.original.split() != edit.replacement.split()


def _alters(own: Edit, suggestion: Edit, start: int, end: int) -> bool:
    """Deleting 的 as suggested and typing 得 there is one correction, and not the one that was suggested."""
    if (not suggestion.replacement and own.replacement) or (not suggestion.original and own.original):
        return own.start <= end and start <= own.end
    return own.start < end and start < own.end
