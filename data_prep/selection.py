"""Choosing one target for each source."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from copygec.text.alignment import align
from copygec.text.edits import apply_edits
from data_prep.records import CGED_TOCFL, LONGEST, SIGHAN, Pair

# CGED's TOCFL records often correct one error of several, and SIGHAN's correct spelling alone.
# About a tenth of the targets that are rebuilt from tags lack an edit.
_INCOMPLETENESS = {CGED_TOCFL: 1, "cged-tagged": 1, SIGHAN: 2}


class BestPairs:
    """The best target seen for each source, in the order in which the sources came.

    Minimal corrections beat fluent rewrites, a correction beats an unchanged copy, a corpus that corrects
    everything beats one that doesn't, and then the fewest edits win.
    """

    def __init__(self) -> None:
        self._best: dict[str, tuple[str, str, bool]] = {}
        self._spelling: dict[str, str] = {}

    def add(self, pair: Pair, fluency: bool = False) -> bool:
        """Offer a pair, and say whether its source is new."""
        source, target, corpus = pair
        if corpus == SIGHAN and source != target:
            self._spelling.setdefault(source, target)
        held = self._best.get(source)
        if held is None or _rank(source, target, corpus, fluency) < _rank(source, *held):
            self._best[source] = target, corpus, fluency
        return held is None

    def is_respelt(self, source: str) -> bool:
        return source in self._spelling

    def __iter__(self) -> Iterator[Pair]:
        for source, (target, corpus, _) in self._best.items():
            if corpus != SIGHAN and source in self._spelling:
                target = _with_spelling(source, target, self._spelling[source])
            yield Pair(source, target, corpus)


def _rank(source: str, target: str, corpus: str, fluency: bool) -> tuple[int, ...]:
    edits = len(align(source, target))
    return fluency, edits == 0, _INCOMPLETENESS.get(corpus, 0), edits, Indel.distance(source, target)


def _with_spelling(source: str, target: str, respelt: str) -> str:
    """Add SIGHAN's corrections to a grammar corpus's, which leave misspellings in."""
    grammar = align(source, target)
    # Edits that so much as touch may be two corrections of one error.
    spelling = [e for e in align(source, respelt) if all(e.end < g.start or g.end < e.start for g in grammar)]
    merged = apply_edits(source, sorted(grammar + spelling, key=lambda edit: edit.start))
    return merged if len(merged) <= LONGEST else target
