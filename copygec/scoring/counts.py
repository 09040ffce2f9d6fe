"""What a metric yields for one sentence, and the counts that add up to a score."""

from collections.abc import Iterable
from typing import NamedTuple

from copygec.errors import InputError
from copygec.text.edits import Edit


class Counts(NamedTuple):
    """How many proposals were right, how many were made, and how many the reference wanted."""

    correct: int = 0
    proposed: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return self.correct / self.proposed if self.proposed else 1.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 1.0

    def f(self, beta: float = 0.5) -> float:
        numerator, denominator = self.f_fraction(beta)
        return numerator / denominator if denominator else float(not self.gold)

    def f_fraction(self, beta: float = 0.5) -> tuple[float, float]:
        """(1 + β²)·P·R / (β²·P + R), as a numerator and a denominator that each add up over sentences."""
        weight = beta * beta
        return (1 + weight) * self.correct, weight * self.gold + self.proposed

    def plus(self, other: "Counts") -> "Counts":
        return Counts(self.correct + other.correct, self.proposed + other.proposed, self.gold + other.gold)

    def as_dict(self, beta: float = 0.5) -> dict[str, float]:
        return {**self._asdict(), "precision": self.precision, "recall": self.recall, "f": self.f(beta)}


def check_beta(beta: float) -> None:
    if not 0 <= beta <= 1e6:
        raise InputError(f"beta must be a number from 0 to a million, not {beta}")


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


class Comparison(NamedTuple):
    """One sentence's edits, set against those of the annotator who suits it best.

    `matched` and `missed` are the annotator's edits; `spurious` are the proposed ones that match none.
    """

    name: str
    """The sentence's number, counted from 1, or its CGED id."""
    source: str
    hypothesis: str
    annotator: int
    proposed: tuple[Edit, ...]
    matched: tuple[Edit, ...]
    missed: tuple[Edit, ...]
    spurious: tuple[Edit, ...]

    @property
    def counts(self) -> Counts:
        return Counts(len(self.matched), len(self.proposed), len(self.matched) + len(self.missed))
