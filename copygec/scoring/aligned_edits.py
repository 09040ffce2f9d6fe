"""How far an output's edits agree with a reference's, by our own aligner: the measure used on dev."""

from collections.abc import Sequence
from typing import NamedTuple

from copygec.text.alignment import align


class Agreement(NamedTuple):
    correct: int
    proposed: int
    gold: int
    clean: int  # Sources that needed no change,
    clean_changed: int  # and those of them that were changed.

    @property
    def f05(self) -> float:
        return 1.25 * self.correct / (self.proposed + self.gold / 4) if self.correct else 0.0


def count_edits(source: str, output: str, references: Sequence[str]) -> Agreement:
    """Counts against the reference with the most edits in common, then the fewest edits."""
    proposed = set(align(source, output))
    golds = (set(align(source, reference)) for reference in references)
    gold = max(golds, key=lambda edits: (len(edits & proposed), -len(edits)))
    clean = source in references
    return Agreement(
        len(gold & proposed), len(proposed), len(gold), clean, clean and output not in references
    )
