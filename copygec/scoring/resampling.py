"""Bootstrap intervals, and a paired test against the first system."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from copygec.errors import InputError
from copygec.scoring.counts import Counts
from copygec.scoring.score import Score

_FIELD = 1 << 40  # A sentence's three counts are packed in one number, so that one sum adds them all.


class Estimate(NamedTuple):
    """A 95% interval for F, and the two-sided p-value of its difference from the first system's."""

    low: float
    high: float
    p_value: float | None


def bootstrap(
    scores: Sequence[Score], *, level: str | None = None, samples: int = 1000, seed: int = 0
) -> list[Estimate]:
    """Resample the sentences, the same ones for every system. Each keeps the annotator it was given.

    The p-value is the share of samples whose difference strays from the observed one by at least
    the observed one's size.
    """
    if samples < 1:
        raise InputError(f"the bootstrap needs at least one sample, not {samples}")
    if len({score.signature.rpartition("|ref:")[2] for score in scores}) != 1:
        raise InputError("the bootstrap needs systems that were scored against one reference")
    level = level or scores[0].main_level
    tables = [
        {
            sentence.name: (counts.correct * _FIELD + counts.proposed) * _FIELD + counts.gold
            for sentence, counts in zip(score.sentences, score.by_sentence[level], strict=True)
        }
        for score in scores
    ]
    names = sorted({name for table in tables for name in table})
    columns = [[table.get(name, 0) for name in names] for table in tables]
    rng = random.Random(seed)
    drawn: list[list[float]] = [[] for _ in scores]
    for _ in range(samples):
        picked = rng.choices(range(len(names)), k=len(names))
        for values, column, score in zip(drawn, columns, scores, strict=True):
            rest, gold = divmod(sum(map(column.__getitem__, picked)), _FIELD)
            values.append(Counts(*divmod(rest, _FIELD), gold).f(score.beta))

    observed = [score.levels[level].f(score.beta) for score in scores]
    estimates: list[Estimate] = []
    for values, f in zip(drawn, observed, strict=True):
        gap = f - observed[0]
        extreme = sum(abs(a - b - gap) >= abs(gap) - 1e-12 for a, b in zip(values, drawn[0], strict=True))
        ordered, tail = sorted(values), samples // 40
        estimates.append(
            Estimate(ordered[tail], ordered[-1 - tail], (extreme + 1) / (samples + 1) if estimates else None)
        )
    return estimates
