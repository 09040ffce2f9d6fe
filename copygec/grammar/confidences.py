"""How far each check can be trusted, from the counts that `benchmarks/rules.py --fit` writes.

    confidence = (right + PRIOR × PRIOR_WEIGHT) / (right + wrong + alarms + PRIOR_WEIGHT)

`right` and `wrong` count its edits in development pairs, and `alarms` its firings in 20,000 clean sentences.
That is ten for each faulty sentence of those pairs, so the figure holds for text in which one sentence in
eleven has a faulty construction.
"""

import tomllib
from functools import cache
from pathlib import Path

from copygec.grammar.check import Check

COUNTS = Path(__file__).with_name("confidences.toml")
CLEAN_SENTENCES = 20_000
_PRIOR, _PRIOR_WEIGHT = 0.85, 4


@cache
def _counts() -> dict[str, list[float]]:
    return tomllib.loads(COUNTS.read_text("utf-8"))


def confidence(check: Check) -> float:
    """A user's own rule is always followed."""
    if check.is_own:
        return 1.0
    right, wrong, alarms = _counts().get(check.name, (0, 0, 0))
    return (right + _PRIOR * _PRIOR_WEIGHT) / (right + wrong + alarms + _PRIOR_WEIGHT)
