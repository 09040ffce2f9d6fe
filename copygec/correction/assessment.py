"""What a model makes of one sentence: its candidates, less the vetoed ones, weighed by the judge."""

from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from copygec.correction.candidates.candidate import Candidate, Rewording
from copygec.correction.candidates.examining import Examined, Examiner
from copygec.correction.decision.evidence import CLOSER, FIRST, mask_lead
from copygec.correction.decision.judge import Judge, Weights, confidence
from copygec.correction.decision.suspicion import WORD, suspects
from copygec.correction.decision.vetoes import is_vetoed
from copygec.correction.search.hypothesis import Search, proposed_edits
from copygec.text.composition import is_clear
from copygec.text.edits import Edit, Hint

# A candidate that is less likely than this after one reading is hardly ever accepted after another.
_WORTH_REREADING = 0.18
_WORTH_IT_IF_BERT_AGREES = 0.1
# The evidence on a sentence is many times the size of the verdict, so only this many have theirs at a time.
SENTENCES_AT_ONCE = 1000

_Mark = TypeVar("_Mark", bound=Edit | Hint)


class Assessment(NamedTuple):
    """The edits are in order and don't touch, however unsure. So are the hints, which may touch the edits."""

    edits: Sequence[Edit]
    hints: Sequence[Hint] = ()


Assess = Callable[[list[str]], list[Assessment]]


def judged(examiner: Examiner, judge: Judge) -> Assess:
    def assess(sentences: list[str]) -> list[Assessment]:
        lots = (sentences[i : i + SENTENCES_AT_ONCE] for i in range(0, len(sentences), SENTENCES_AT_ONCE))
        return [assessment for lot in lots for assessment in assess_lot(lot)]

    def assess_lot(sentences: list[str]) -> list[Assessment]:
        examined = examiner.examine(sentences)
        candidates = admitted(examined)
        for candidate in candidates:
            candidate.signals = judge.with_native(candidate.signals)
        weigh(candidates, judge.first)
        if not examiner.is_quick:
            weigh(read_closer(examiner, candidates), judge.closer)
        return [verdict(each, judge) for each in examined]

    return assess


def unjudged(search: Search, vetoes: bool = True) -> Assess:
    """The edits of each sentence's best output, with the decoder's own probabilities."""

    def assess(sentences: list[str]) -> list[Assessment]:
        return [
            Assessment([e for e in proposed_edits(s, best) if not (vetoes and is_vetoed(Rewording(s, e)))])
            for s, best in zip(sentences, search(sentences), strict=True)
        ]

    return assess


def admitted(examined: Iterable[Examined]) -> list[Candidate]:
    """The candidates that no veto stops, with their first evidence."""
    candidates = []
    for candidate in (c for each in examined for c in each.candidates if not is_vetoed(c)):
        candidate.signals = FIRST.of(candidate)
        candidates.append(candidate)
    return candidates


def read_closer(examiner: Examiner, candidates: list[Candidate]) -> list[Candidate]:
    """The candidates that are worth rereading, with the rest of their evidence."""
    chosen = [
        c
        for c in candidates
        if c.confidence >= (_WORTH_IT_IF_BERT_AGREES if mask_lead(c) > 0 else _WORTH_REREADING)
    ]
    examiner.reread(chosen)
    for candidate in chosen:
        candidate.signals |= CLOSER.of(candidate)
    return chosen


def weigh(candidates: Iterable[Candidate], weights: Weights) -> None:
    for candidate in candidates:
        candidate.confidence = confidence(weights, candidate.signals)


def verdict(examined: Examined, judge: Judge) -> Assessment:
    doubts = (
        (suspect, confidence(judge.word, judge.with_native(WORD.of(suspect))))
        for suspect in suspects(*examined)
    )
    return Assessment(
        _surest(replace(c.edit, confidence=c.confidence) for c in examined.candidates if c.confidence),
        _surest(suspect.as_hint(chance) for suspect, chance in doubts if chance >= judge.hint_threshold),
    )


def _surest(marks: Iterable[_Mark]) -> list[_Mark]:
    """Marks that touch are rival views of one error, and the surest stands."""
    chosen: list[_Mark] = []
    for mark in sorted(marks, key=lambda mark: -mark.confidence):
        if is_clear(chosen, mark):
            insort(chosen, mark, key=lambda mark: mark.start)
    return chosen
