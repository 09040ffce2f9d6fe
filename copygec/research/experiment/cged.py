"""A second test set, from a CGED task, for scores by level and by type of error."""

from collections.abc import Sequence

from copygec.research.experiment.plan import Variant
from copygec.scoring.cged.diagnoses import read_cged
from copygec.scoring.cged.inputs import parse_sources
from copygec.scoring.metrics import score_cged
from copygec.text.files import read_lines


class CgedSet:
    def __init__(self, variant: Variant) -> None:
        """It is empty for a variant that names none."""
        path = variant.cged_input
        self._units = parse_sources(path, list(read_lines(path))) if path else {}
        self._truth = read_cged(variant.cged_truth) if path else {}
        self.sources = list(self._units.values())

    def scores(self, outputs: Sequence[str]) -> dict[str, float]:
        """F1 at each level, and F0.5 of each type's positions, from 0 to 100."""
        if not self._units:
            return {}
        score = score_cged(dict(zip(self._units, outputs, strict=True)), self._truth, self._units)
        levels = {level: counts.f(1) for level, counts in score.levels.items()}
        types = {kind: counts.f(score.type_beta) for kind, counts in score.by_type.items()}
        return {f"cged_{name}": 100 * value for name, value in (levels | types).items()}
