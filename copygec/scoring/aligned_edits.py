"""How far an output's edits agree with a reference's, by our own aligner: the measure used on dev."""

from collections.abc import Sequence
from typing import NamedTuple

from copygec.scoring.counts import Counts
from copygec.text.alignment import align
from copygec.text.widths import as_references_keep_widths


class Agreement(NamedTuple):
    correct: int
    proposed: int
    gold: int
    clean: int  # Sources that needed no change,
    clean_changed: int  # and those of them that were changed.

    @property
    def f05(self) -> float:
        """0 where there was nothing to find, so that such a dev set favours no model."""
        return Counts(self.correct, self.proposed, self.gold).f() if self.gold else 0.0


def count_edits(source: str, output: str, references: Sequence[str]) -> Agreement:
    """Counts against the reference with the most edits in common, then the fewest edits.

    A change of a mark's width is no change, where the references make none.
    """
    output = as_references_keep_widths(source, output, references)
    proposed = set(align(source, output))
    golds = (set(align(source, reference)) for reference in references)
    gold = max(golds, key=lambda edits: (len(edits & proposed), -len(edits)))
    clean = source in references
    return Agreement(
        len(gold & proposed), len(proposed), len(gold), clean, clean and output not in references
    )
