"""Interpolated modified Kneser–Ney smoothing, after Chen and Goodman.

    P(w | h) = (c(hw) − D(c(hw)) + (D₁·N₁(h) + D₂·N₂(h) + D₃·N₃(h)) · P(w | h′)) / c(h)

h′ is h without its first token, and Nₖ(h) is the number of tokens with count k after h, or 3 and more
for N₃. Below the top order, c counts the distinct tokens seen before an n-gram.
"""

from fractions import Fraction

import numpy as np

from copygec.research.lm.smoothing import Numbers, Smoothing
from copygec.research.lm.trie import Trie
from copygec.research.lm.vocabulary import Integers

FALLBACK = (Fraction(1, 2), Fraction(1), Fraction(3, 2))


def estimate_discounts(counts: Integers) -> tuple[Fraction, ...] | None:
    """Dₖ = k − (k + 1)·Y·tₖ₊₁ / tₖ, where tₖ n-grams have count k and Y = t₁ / (t₁ + 2·t₂).

    None if the counts are too few or too odd to give 0 < Dₖ < k.
    """
    t = np.bincount(np.minimum(counts, 5), minlength=5).tolist()
    if not all(t[1:5]):
        return None
    y = Fraction(t[1], t[1] + 2 * t[2])
    discounts = tuple(k - (k + 1) * y * t[k + 1] / t[k] for k in (1, 2, 3))
    return discounts if min(discounts) > 0 else None


class KneserNey(Smoothing):
    name = "kneser-ney"
    continuations = True

    def __init__(self, trie: Trie, counts: list[Integers]) -> None:
        super().__init__(trie, counts)
        self.discounts = [estimate_discounts(level) for level in counts]
        self._followers = []  # For each order, (histories + 1) × 4: N₀ to N₃.
        for n, level in enumerate(counts, 1):
            cells = trie.histories(n) * 4 + np.minimum(level, 3)
            table = np.bincount(cells, minlength=(trie.size(n - 1) + 1) * 4)
            self._followers.append(table.astype(np.int32).reshape(-1, 4))

    def base(self) -> Fraction:
        """Uniform over the tokens, `</s>` and `<unk>`."""
        return Fraction(1, self.trie.width - 1)

    def _estimate(
        self, n: int, histories: Integers, count: Integers, total: Integers, lower: Numbers
    ) -> Numbers:
        discount = np.array([Fraction(0), *(self.discounts[n - 1] or FALLBACK)], lower.dtype)
        freed = (self._followers[n - 1][histories] * discount).sum(axis=1)
        return (count - discount[np.minimum(count, 3)] + freed * lower) / total
