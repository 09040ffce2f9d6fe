"""A corrected text's marked sentences, from which the summary's examples and the exercises are drawn."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from copygec.classroom.review.corrections import shifted
from copygec.correction.record import Correction
from copygec.grammar.explaining import Explanation, explain
from copygec.text.edits import Edit, apply_edits
from copygec.text.sentences import sentence_ends


class Sentence(NamedTuple):
    """Its edits have its own offsets, and each has its explanation."""

    text: str
    edits: list[tuple[Edit, Explanation]]
    hints: int

    @property
    def corrected(self) -> str:
        return apply_edits(self.text, (edit for edit, _ in self.edits))

    @property
    def other_marks(self) -> int:
        return len(self.edits) - 1 + self.hints


def edited_sentences(correction: Correction) -> Iterator[Sentence]:
    """Two sentences that one edit reaches into come as one."""
    source, edits, hints = correction.source, correction.edits, correction.hints
    start = first = 0
    for end in sentence_ends(source) if edits else ():
        last = len(edits) if end == len(source) else bisect_left(edits, end, key=lambda edit: edit.start)
        if last > first:
            if edits[last - 1].end > end:
                continue
            start = min(end - len(source[start:end].lstrip()), edits[first].start)
            explained = [(shifted(edit, -start), explain(source, edit)) for edit in edits[first:last]]
            before, through = (bisect_left(hints, at, key=lambda hint: hint.start) for at in (start, end))
            yield Sentence(source[start:end], explained, through - before)
        start, first = end, last
