"""Fitting a judge: each candidate on development text is labelled right or wrong by the references."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Literal, NamedTuple

from rapidfuzz.distance import Levenshtein

from copygec.correction.assessment import SENTENCES_AT_ONCE, admitted, read_closer, weigh
from copygec.correction.candidates.examining import Examined, Examiner
from copygec.correction.decision import setting
from copygec.correction.decision.evidence import CLOSER, FIRST
from copygec.correction.decision.judge import NATIVE, Judge, Weights
from copygec.correction.decision.regression import Example, regress, rescale
from copygec.correction.decision.suspicion import WORD, suspects
from copygec.correction.passage import Passage, Piece, passages
from copygec.scoring.marks import touches
from copygec.text.alignment import align
from copygec.text.edits import Edit, apply_edits
from copygec.text.table import Record

LEAST_OF_EACH = 50  # Right and wrong candidates. With fewer, a new judge would be mostly chance.
# How hard the weights are held: at zero for a new judge, and where they were when a judge is rescaled.
_PULL, _PULL_TO_EARLIER = 12.0, 60.0
# The native sets are far larger than the learners', so their examples count for less. Nearly half of their
# sentences are faulty, and far fewer of real prose are, so a wrong edit there counts for four right ones.
_NATIVE_RIGHT, _NATIVE_WRONG = 0.4, 1.6
# The threshold may change only a share of dev's correct records. Counting a false alarm there twice leaves
# room for a lower one, which finds more where the errors are many.
_IN_CORRECT_DEV = 2
# The log-odds of a native writer are stretched, or every learner would get a little of the wariness.
_NATIVE_STRETCH = 2
_NO_JUDGE = Judge({}, {}, {}, 0.0)

Role = Literal["dev", "also", "native"]


class Case(NamedTuple):
    """One sentence of a record, and what the model made of it."""

    record: Record
    line: Passage
    piece: Piece
    examined: Examined
    role: Role

    @property
    def is_native(self) -> bool:
        return self.role == "native"

    def weight(self, is_true: bool) -> float:
        if self.is_native:
            return _NATIVE_RIGHT if is_true else _NATIVE_WRONG
        return _IN_CORRECT_DEV if self.role == "dev" and self.record.source in self.record.references else 1


class _Labelled(NamedTuple):
    signals: dict[str, float]
    is_true: bool
    case: Case

    @property
    def example(self) -> Example:
        return Example(self.signals, self.is_true, self.case.weight(self.is_true))


def examine(examiner: Examiner, records: Sequence[Record], role: Role) -> Iterator[Case]:
    work = (
        (record, line, piece)
        for record in records
        for line in passages(record.source)
        for piece in line.pieces
    )
    while lot := list(islice(work, SENTENCES_AT_ONCE)):
        for place, examined in zip(lot, examiner.examine([piece.text for *_, piece in lot]), strict=True):
            yield Case(*place, examined, role)


def is_right(record: Record, edit: Edit) -> bool:
    """It takes the source its own length nearer to a reference, however the two would be aligned."""
    mended, size = apply_edits(record.source, [edit]), Levenshtein.distance(edit.original, edit.replacement)
    return any(
        Levenshtein.distance(record.source, reference) - Levenshtein.distance(mended, reference) == size
        for reference in record.references
    )


def fit(
    examiner: Examiner, cases: Sequence[Case], readable: Container[str], earlier: Judge | None = None
) -> Judge | None:
    """A judge, whose verdicts are left on the cases' candidates. It is None if they are too few.

    Given the `earlier` judge of like weights, any number will do, and it is only rescaled.
    """
    prior = earlier or _NO_JUDGE

    def fitted(found: Sequence[_Labelled], terms: Sequence[str], start: Weights) -> Weights:
        if earlier:
            return rescale([each.example for each in found], start, _PULL_TO_EARLIER)
        return _learners_first(found, terms, start)

    candidates = admitted(case.examined for case in cases)
    labelled = [
        (candidate, is_right(case.record, placed), case)
        for case in cases
        for candidate in case.examined.candidates
        if candidate.signals and (placed := case.line.place(case.piece, candidate.edit, readable))
    ]
    learners = [label for _, label, case in labelled if not case.is_native]
    if not earlier and min(learners.count(True), learners.count(False)) < LEAST_OF_EACH:
        return None
    if not earlier and len(learners) < len(labelled):
        writers = [
            Example(c.signals, case.is_native, _NATIVE_RIGHT if case.is_native else 1)
            for c, _, case in labelled
        ]
        plain = regress(writers, setting.NAMES, {}, _PULL)
        prior = replace(prior, native={term: _NATIVE_STRETCH * weight for term, weight in plain.items()})
    for candidate in candidates:
        candidate.signals = prior.with_native(candidate.signals)
    first = fitted([_Labelled(c.signals, y, case) for c, y, case in labelled], FIRST.terms, prior.first)
    weigh(candidates, first)
    reread = read_closer(examiner, candidates)
    examples = [_Labelled(c.signals, y, case) for c, y, case in labelled if c.reread]
    closer = fitted(examples, FIRST.terms + CLOSER.terms, prior.closer or first)
    weigh(reread, closer)
    words = list(_word_examples(cases, readable, prior))
    return replace(prior, first=first, closer=closer, word=fitted(words, WORD.terms, prior.word))


def _learners_first(found: Sequence[_Labelled], terms: Sequence[str], start: Weights) -> Weights:
    """The learners' text alone fits the terms without `NATIVE`, and the native writers' then fits the rest.

    In one fit, the natives' heavy false alarms would bend the weights that the learners are judged by.
    """
    learners, natives = (
        [each.example for each in found if each.case.is_native == side] for side in (False, True)
    )
    common = regress(learners, [term for term in terms if NATIVE not in term.split("*")], start, _PULL)
    return regress(natives, terms, start, _PULL, held=common)


def _word_examples(cases: Sequence[Case], readable: Container[str], judge: Judge) -> Iterator[_Labelled]:
    for record, own in groupby(cases, lambda case: case.record):
        errors = [error for reference in record.references for error in align(record.source, reference)]
        for case in own:
            for suspect in suspects(*case.examined):
                if hint := case.line.place_hint(case.piece, suspect.as_hint(0), readable):
                    is_wrong = any(touches(hint, error) for error in errors)
                    yield _Labelled(judge.with_native(WORD.of(suspect)), is_wrong, case)
