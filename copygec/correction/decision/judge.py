"""The judge turns evidence into a confidence, by logistic regression. `fitting.py` finds its weights."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from copygec.correction.decision import setting
from copygec.correction.decision.evidence import CLOSER, FIRST
from copygec.correction.decision.suspicion import WORD
from copygec.errors import InputError
from copygec.store.manifest import Manifest

BIAS, NATIVE = "bias", "native"
Weights = dict[str, float]  # By term: `BIAS`, a signal's name, or a product such as "decoder*length".


@dataclass(frozen=True)
class Judge:
    first: Weights  # For an edit, from one reading.
    closer: Weights  # For an edit that was read again.
    word: Weights  # For a hint.
    hint_threshold: float
    native: Weights = field(default_factory=dict)  # For the chance that a native writer wrote the sentence.

    def with_native(self, signals: Mapping[str, float]) -> dict[str, float]:
        """That chance is one more signal for the other three."""
        return {**signals, NATIVE: confidence(self.native, signals) if self.native else 0.0}


def value(term: str, signals: Mapping[str, float]) -> float:
    return 1.0 if term == BIAS else math.prod(signals[name] for name in term.split("*"))


def log_odds(weights: Weights, signals: Mapping[str, float]) -> float:
    return sum(weight * value(term, signals) for term, weight in weights.items())


def confidence(weights: Weights, signals: Mapping[str, float]) -> float:
    return round((1 + math.tanh(log_odds(weights, signals) / 2)) / 2, 3)


def judge_of(manifest: Manifest) -> Judge | None:
    if manifest.judge is None:
        return None
    try:
        judge = Judge(**manifest.judge)
        parts = [
            (judge.first, {NATIVE, *FIRST.functions}),
            (judge.closer, {NATIVE, *FIRST.functions, *CLOSER.functions}),
            (judge.word, {NATIVE, *WORD.functions}),
            (judge.native, set(setting.NAMES)),
        ]
        numbers = [judge.hint_threshold, *(number for weights, _ in parts for number in weights.values())]
        is_sound = all(map(math.isfinite, numbers))
    except (TypeError, AttributeError):
        is_sound = False
    if not is_sound:
        raise InputError("its judge is damaged; install or export the model again", manifest.path)
    for weights, known in parts:
        if unknown := {name for term in weights for name in term.split("*")} - known - {BIAS}:
            cause = f"its judge weighs {min(unknown)}, which is unknown to this copygec; upgrade it"
            raise InputError(cause, manifest.path)
    return judge
