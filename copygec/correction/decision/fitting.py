"""Fitting a judge: each candidate on development text is labelled right or wrong by the references."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from copygec.correction.assessment import admitted, read_closer, weigh
from copygec.correction.candidates.candidate import Candidate
from copygec.correction.candidates.examining import Examined, Examiner
from copygec.correction.decision.evidence import CLOSER, FIRST
from copygec.correction.decision.judge import Judge
from copygec.correction.decision.regression import Example, regress
from copygec.correction.decision.suspicion import WORD, suspects
from copygec.correction.passage import Passage, Piece, passages
from copygec.scoring.marks import touches
from copygec.text.alignment import align
from copygec.text.edits import Edit, apply_edits
from copygec.text.table import Record

LEAST_OF_EACH = 50  # Right and wrong candidates. With fewer, a new judge would be mostly chance.
# How hard the weights are held: at zero for a new judge, and at an earlier judge's for a refit.
_PULL, _PULL_TO_EARLIER = 4.0, 60.0
_NO_JUDGE = Judge({}, {}, {}, 0.0)
_SENTENCES_AT_ONCE = 500


class Case(NamedTuple):
    """One sentence of a record, and what the model made of it."""

    record: Record
    line: Passage
    piece: Piece
    examined: Examined


def examine(examiner: Examiner, records: Sequence[Record]) -> Iterator[Case]:
    work = (
        (record, line, piece)
        for record in records
        for line in passages(record.source)
        for piece in line.pieces
    )
    while lot := list(islice(work, _SENTENCES_AT_ONCE)):
        for place, examined in zip(lot, examiner.examine([piece.text for *_, piece in lot]), strict=True):
            yield Case(*place, examined)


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

    Given the `earlier` judge of like weights, any number will do, and few of them change it little.
    """
    prior, pull = (earlier, _PULL_TO_EARLIER) if earlier else (_NO_JUDGE, _PULL)
    labels = {
        id(candidate): is_right(record, placed)
        for record, line, piece, examined in cases
        for candidate in examined.candidates
        if (placed := line.place(piece, candidate.edit, readable))
    }

    def examples(candidates: list[Candidate]) -> list[Example]:
        return [(c.signals, labels[id(c)]) for c in candidates if id(c) in labels]

    candidates = admitted(case.examined for case in cases)
    right = sum(label for _, label in examples(candidates))
    if not earlier and min(right, len(examples(candidates)) - right) < LEAST_OF_EACH:
        return None
    first = regress(examples(candidates), FIRST.terms, prior.first, pull)
    weigh(candidates, first)
    reread = read_closer(examiner, candidates)
    closer = regress(examples(reread), FIRST.terms + CLOSER.terms, prior.closer or first, pull)
    weigh(reread, closer)
    words = [example for case in cases for example in _word_examples(case, readable)]
    return Judge(first, closer, regress(words, WORD.terms, prior.word, pull), prior.hint_threshold)


def _word_examples(case: Case, readable: Container[str]) -> Iterator[Example]:
    record, line, piece, examined = case
    errors = [error for reference in record.references for error in align(record.source, reference)]
    for suspect in suspects(*examined):
        if hint := line.place_hint(piece, suspect.as_hint(0), readable):
            yield WORD.of(suspect), any(touches(hint, error) for error in errors)
