"""Edits as spans that a client can underline: never empty, never overlapping, and clear of markup."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from copygec.correction.passage import LONGEST_PIECE
from copygec.server.document import Document
from copygec.text.edits import Edit, apply_edits
from copygec.text.script import han_only


class Span(NamedTuple):
    start: int  # In the document's plain text, as is `end`.
    end: int
    written_start: int
    edits: tuple[Edit, ...]

    def replacement(self, plain: str) -> str:
        inside = [replace(e, start=e.start - self.start, end=e.end - self.start) for e in self.edits]
        return apply_edits(plain[self.start : self.end], inside)


def to_spans(document: Document, edits: Sequence[Edit]) -> list[Span]:
    taken = {i for edit in edits for i in range(edit.start, edit.end)}
    placed = [(edit, _place(document, edit, taken)) for edit in edits]
    # A long move is a deletion and an insertion. Either one alone would lose or repeat text.
    lost: dict[tuple[str, str], list[int]] = {}
    for edit, span in placed:
        if span is None and edit.type in "RM":
            lost.setdefault((edit.replacement, edit.original), []).append(edit.start)
    spans: list[Span] = []
    for edit, span in placed:
        halves = lost.get((edit.original, edit.replacement), [])
        if span is None or any(abs(start - edit.start) <= LONGEST_PIECE for start in halves):
            continue
        if spans and span.start < spans[-1].end:
            last = spans.pop()
            span = last._replace(end=max(last.end, span.end), edits=(*last.edits, edit))
        spans.append(span)
    return spans


def _place(document: Document, edit: Edit, taken: set[int]) -> Span | None:
    if edit.start < edit.end:
        choices = [(edit.start, edit.end)]
    else:
        # Clients drop a match of no length or can't show it, so an insertion takes in a neighbour.
        sides = [i for i in (edit.start - 1, edit.start) if 0 <= i < len(document.plain)]
        sides.sort(key=lambda i: (_awkwardness(document.plain[i]), i in taken))
        choices = [(i, i + 1) for i in sides]
    for start, end in choices:
        if (written_start := document.locate(start, end)) is not None:
            taken.update(range(start, end))
            return Span(start, end, written_start, (edit,))
    return None


def _awkwardness(character: str) -> int:
    if character.isspace() or ord(character) > 0xFFFF:  # Some clients miscount a span with a surrogate pair.
        return 2
    return 0 if han_only(character) else 1
