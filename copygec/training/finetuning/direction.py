"""Telling pairs whose columns are swapped, which would teach a model to make the errors."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from rapidfuzz.distance import Indel

from copygec.correction.corrector import Corrector
from copygec.text.table import Record

_SAMPLE = 100
# A model undoes a few corrections of any house style that it doesn't know, and makes none of them.
_LEAST_SHARE = 0.1


def why_swapped(corrector: Corrector, records: Sequence[Record]) -> str | None:
    """The evidence, if the model prefers the sources by more than chance: a sign test, at two deviations."""
    faulty = [(r.source, r.references[0]) for r in records if r.source not in r.references]
    pairs = Random(0).sample(faulty, min(len(faulty), _SAMPLE))
    forwards = _moved(corrector, pairs)
    backwards = _moved(corrector, [(target, source) for source, target in pairs])
    if backwards - forwards <= max(2 * sqrt(backwards + forwards), _LEAST_SHARE * len(pairs)):
        return None
    return (
        f"its columns seem to be swapped: of {len(pairs)} pairs, the model would turn {backwards} "
        f"corrections back towards their sentences, and only {forwards} the other way"
    )


def _moved(corrector: Corrector, pairs: Sequence[tuple[str, str]]) -> int:
    """How many of the first texts the model brings nearer to the second."""
    outputs = corrector.correct_many(start for start, _ in pairs)
    return sum(
        Indel.distance(output.target, goal) < Indel.distance(start, goal)
        for (start, goal), output in zip(pairs, outputs, strict=True)
    )
