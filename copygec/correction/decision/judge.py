"""The judge turns evidence into a confidence, by logistic regression. `fitting.py` finds its weights."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from copygec.correction.decision.evidence import CLOSER, FIRST
from copygec.correction.decision.suspicion import WORD
from copygec.errors import InputError
from copygec.store.manifest import Manifest

BIAS = "bias"
Weights = dict[str, float]  # By term: `BIAS`, a signal's name, or a product such as "decoder*length".


@dataclass(frozen=True)
class Judge:
    first: Weights  # For an edit, from one reading.
    closer: Weights  # For an edit that was read again.
    word: Weights  # For a hint.
    hint_threshold: float


def value(term: str, signals: Mapping[str, float]) -> float:
    return 1.0 if term == BIAS else math.prod(signals[name] for name in term.split("*"))


def confidence(weights: Weights, signals: Mapping[str, float]) -> float:
    score = sum(weight * value(term, signals) for term, weight in weights.items())
    return round((1 + math.tanh(score / 2)) / 2, 3)


def judge_of(manifest: Manifest) -> Judge | None:
    if manifest.judge is None:
        return None
    try:
        judge = Judge(**manifest.judge)
        parts = (
            (judge.first, FIRST.functions),
            (judge.closer, FIRST.functions | CLOSER.functions),
            (judge.word, WORD.functions),
        )
        unknown = {
            name
            for weights, known in parts
            for term in weights
            for name in term.split("*")
            if name not in known
        }
        is_sound = all(
            math.isfinite(x) for weights, _ in parts for x in (judge.hint_threshold, *weights.values())
        )
    except (TypeError, AttributeError):
        is_sound = False
    if not is_sound:
        raise InputError("its judge is damaged; install or export the model again", manifest.path)
    if unknown := unknown - {BIAS}:
        cause = f"its judge weighs {min(unknown)}, which is unknown to this copygec; upgrade it"
        raise InputError(cause, manifest.path)
    return judge
