"""The back-off form of a model, which is what an ARPA file holds.

P(w | h) is listed if hw is. Otherwise it is weight(h) · P(w | h′), with weight 1 for an unlisted h.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from copygec.research.lm.smoothing import Estimator, Numbers, Smoothing
from copygec.research.lm.trie import ABSENT
from copygec.research.lm.vocabulary import START, Integers


class Backoff(Estimator):
    def __init__(self, probabilities: list[Numbers], weights: list[Numbers]) -> None:
        self._probabilities = [np.append(level, 0.0) for level in probabilities]
        self._weights = [np.append(level, 1.0) for level in [np.ones(1), *weights[:-1]]]

    def base(self) -> Fraction:
        return Fraction(0)

    def step(self, n: int, histories: Integers, nodes: Integers, lower: Numbers) -> Numbers:
        backed_off = self._weights[n - 1][histories] * lower
        return np.where(nodes == ABSENT, backed_off, self._probabilities[n - 1][nodes])


def backoff_tables(smoothing: Smoothing) -> Iterator[tuple[Numbers, Numbers | None]]:
    """For n from 1, each n-gram's probability and, below the top order, its weight as a history."""
    trie = smoothing.trie
    listed = np.array([float(smoothing.base())])
    for n, suffixes in enumerate(trie.suffixes(), 1):
        nodes = np.arange(trie.size(n))
        listed = smoothing.step(n, trie.histories(n), nodes, listed[suffixes])
        if n == 1:
            listed[START] = 0
        if n == trie.order:
            yield listed, None
        else:
            # For an unseen token, a step multiplies the lower probability by the weight.
            yield listed, smoothing.step(n + 1, nodes, np.full_like(nodes, ABSENT), np.ones(len(nodes)))
