"""What the teacher decided, in the forms that the summary, the exercises and fine-tuning take."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from copygec.classroom.review.corrections import Corrected, Mark, corrected, shifted
from copygec.classroom.review.offsets import as_prose, offsets_in
from copygec.classroom.review.returned import Returned, Span, as_written
from copygec.correction.record import Correction
from copygec.documents.document import Document, Remark
from copygec.documents.prose import STAND_IN
from copygec.grammar.explaining import explain
from copygec.text.composition import fill_in, is_clear
from copygec.text.edits import Edit, Hint, apply_edits, make_edit
from copygec.text.script import han_only

_LEAST_SHARE = 0.6
_OVERHANG = 4  # A comment on a mark may take in the words round it, by up to this many characters.


class Marks(NamedTuple):
    """What a copy was given, with the offsets of the essay's `prose`."""

    changes: Sequence[Edit] = ()
    places: Sequence[Edit] = ()  # Edits whose answers were hidden.
    hints: Sequence[Hint] = ()


class Decisions(NamedTuple):
    accepted: int
    pending: int
    rejected: int
    added: int


@dataclass(frozen=True)
class Review:
    corrections: list[Correction]  # One for each of the essay's texts, with the hints that still stand.
    pairs: list[tuple[str, str]]
    decisions: Decisions | None  # None if there is no record of what was suggested.
    remarks: tuple[Remark, ...] = ()


def prose(document: Document) -> str:
    return "\n".join(document.texts)


def in_prose(corrections: Sequence[Correction]) -> tuple[list[Edit], list[Hint]]:
    placed = list(zip(starts_of(each.source for each in corrections), corrections, strict=False))
    return (
        [shifted(edit, start) for start, each in placed for edit in each.edits],
        [shifted(hint, start) for start, each in placed for hint in each.hints],
    )


def holds(copy: str, essay: str) -> bool:
    """Whether most of the essay's Han characters are in the copy, in their order."""
    characters = han_only(essay)
    return LCSseq.similarity(characters, han_only(copy)) >= _LEAST_SHARE * len(characters)


def review(document: Document, copy: Returned, marks: Marks | None) -> Review:
    """A pending change counts as a correction, since the teacher has left it for the student to see."""
    handed_in = as_written(document)
    essay, written = prose(document), handed_in.final
    changes, places, hints = marks or Marks()
    passages = list(corrected(essay, as_prose(copy.final, written, essay), changes))
    edits = _edits_of(passages)
    carry = offsets_in(essay, copy.settled)
    comments, remarks = (
        [(carry(start), carry(end - 1) + 1 if start < end else carry(end)) for start, end in spans]
        for spans in (copy.comments, copy.others_comments)
    )
    open_places, open_hints = _standing(places, comments, edits), _standing(hints, comments, edits)
    doubts = remarks + [(mark.start, mark.end) for some in (open_places, open_hints) for mark in some]
    decisions = None
    if marks:
        kept = set(changes).intersection(edits)
        settled = _edits_of(corrected(essay, as_prose(copy.settled, written, essay), changes))
        accepted, left = len(kept.intersection(settled)), len(kept) + len(open_places)
        rejected = len(changes) + len(places) - left
        decisions = Decisions(accepted, left - accepted, rejected, len(edits) - len(kept))
    corrections = _by_text(document.texts, fill_in(edits, open_places), open_hints)
    said = _teachers_remarks(copy, handed_in, essay, [*changes, *hints])
    return Review(list(corrections), list(_pairs(essay, passages, doubts)), decisions, said)


def _teachers_remarks(
    copy: Returned, handed_in: Returned, essay: str, given: Sequence[Edit | Hint]
) -> tuple[Remark, ...]:
    """Not the student's comments, nor our reasons, which lose their author if Word removes personal data."""
    known = {"", *(remark.text for remark in handed_in.others_remarks)}
    for why in (explain(essay, mark) for mark in given if copy.others_remarks):
        known |= {why.zh, why.en}
    return tuple(remark for remark in copy.others_remarks if remark.text not in known)


def _edits_of(passages: Iterable[Corrected]) -> list[Edit]:
    return [edit for passage in passages for edit in passage.edits]


def _is_on(comment: Span, mark: Edit | Hint) -> bool:
    start, end = comment
    return mark.start - _OVERHANG <= start <= mark.end and mark.start <= end <= mark.end + _OVERHANG


def _standing(marks: Sequence[Mark], comments: list[Span], edits: list[Edit]) -> list[Mark]:
    """A mark that changes no text stands until its comment is deleted, or its place is corrected."""
    return [mark for mark in marks if is_clear(edits, mark) and any(_is_on(span, mark) for span in comments)]


def _pairs(essay: str, passages: list[Corrected], doubts: list[Span]) -> Iterator[tuple[str, str]]:
    """A sentence that was left as it is counts as right, unless a comment or an open mark says otherwise."""
    for start, end, edits, is_pair in passages:
        source = essay[start:end]
        is_doubted = not edits and any(start < last and min(first, last - 1) < end for first, last in doubts)
        if is_pair and not is_doubted and han_only(source) and STAND_IN not in source:
            yield source, apply_edits(source, (shifted(edit, -start) for edit in edits))


def starts_of(texts: Iterable[str]) -> list[int]:
    return list(accumulate((len(text) + 1 for text in texts), initial=0))


def _by_text(texts: Sequence[str], edits: list[Edit], hints: list[Hint]) -> Iterator[Correction]:
    starts = starts_of(texts)
    found: list[tuple[list[Edit], list[Hint]]] = [([], []) for _ in texts]
    for edit in edits:
        index = bisect_right(starts, edit.start) - 1
        text, start = texts[index], starts[index]
        if edit.end - start <= len(text):
            found[index][0].append(shifted(edit, -start))
        elif text[edit.start - start :] != edit.replacement:  # Two paragraphs were joined.
            found[index][0].append(make_edit(text, edit.start - start, len(text), edit.replacement))
    for hint in hints:
        index = bisect_right(starts, hint.start) - 1
        found[index][1].append(shifted(hint, -starts[index]))
    for text, (its_edits, its_hints) in zip(texts, found, strict=True):
        yield Correction(text, apply_edits(text, its_edits), tuple(its_edits), tuple(its_hints))
