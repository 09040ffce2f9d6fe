"""Probabilities from counts, one order at a time.

Each equation is written once, and runs on arrays of floats or of exact fractions.
"""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from copygec.research.lm.trie import Trie
from copygec.research.lm.vocabulary import Integers

Numbers = NDArray[Any]  # Floats, or objects that are fractions.


class Estimator(ABC):
    @abstractmethod
    def base(self) -> Fraction:
        """Every token's probability below the first order."""

    @abstractmethod
    def step(self, n: int, histories: Integers, nodes: Integers, lower: Numbers) -> Numbers:
        """P(w | h) for n-grams hw, where `lower` is P(w | h without its first token)."""


class Smoothing(Estimator):
    name: ClassVar[str]
    continuations: ClassVar[bool] = False

    def __init__(self, trie: Trie, counts: list[Integers]) -> None:
        self.trie = trie
        self.counts = [np.append(level, 0) for level in counts]
        self._totals = [
            np.bincount(trie.histories(n), level, trie.size(n - 1) + 1).astype(np.int64)
            for n, level in enumerate(counts, 1)
        ]

    def step(self, n: int, histories: Integers, nodes: Integers, lower: Numbers) -> Numbers:
        seen = self._totals[n - 1][histories] > 0
        histories, nodes = histories[seen], nodes[seen]
        result = lower.copy()
        result[seen] = self._estimate(
            n, histories, self.counts[n - 1][nodes], self._totals[n - 1][histories], lower[seen]
        )
        return result

    @abstractmethod
    def _estimate(
        self, n: int, histories: Integers, count: Integers, total: Integers, lower: Numbers
    ) -> Numbers:
        """The step for histories that were seen, from c(hw) and c(h)."""


class Unsmoothed(Smoothing):
    """P(w | h) = c(hw) / c(h), and 0 after a history that was never seen."""

    name = "none"

    def base(self) -> Fraction:
        return Fraction(0)

    def _estimate(
        self, n: int, histories: Integers, count: Integers, total: Integers, lower: Numbers
    ) -> Numbers:
        return (count + 0 * lower) / total  # Adding the zeros makes the counts fractions if `lower` is.


class AddOne(Smoothing):
    """P(w | h) = (1 + c(hw)) / (V + c(h)), where V counts the distinct tokens and `</s>`."""

    name = "add-one"

    def base(self) -> Fraction:
        return Fraction(1, self.trie.width - 2)

    def _estimate(
        self, n: int, histories: Integers, count: Integers, total: Integers, lower: Numbers
    ) -> Numbers:
        # Only whole histories have counts, so `lower` is 1 / V. Written so, it is a back-off model too.
        size = self.base().denominator
        return (size * lower + count) / (size + total)
