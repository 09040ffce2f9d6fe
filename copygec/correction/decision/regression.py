"""Logistic regression by Newton's method, held near a starting point."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from copygec.correction.decision.judge import BIAS, Weights, log_odds, value

_STEPS = 25
_DIGITS = 4


class Example(NamedTuple):
    signals: Mapping[str, float]
    is_true: bool
    weight: float = 1.0


def regress(
    examples: Sequence[Example],
    terms: Sequence[str],
    prior: Weights,
    pull: float,
    held: Weights | None = None,
) -> Weights:
    """The weights that make the examples likeliest, less a penalty for leaving `prior`.

    The penalty is `pull` / 2 times the squared change of each weight. A term with a wide range is held
    harder, by its variance. The `held` weights count in the odds, and come back as they were.
    """
    held = held or {}
    terms = [term for term in (BIAS, *terms) if term not in held]
    given = np.array([log_odds(held, e.signals) for e in examples])
    x = np.array([[value(term, e.signals) for term in terms] for e in examples]).reshape(-1, len(terms))
    y, counts = np.array([e.is_true for e in examples]), np.array([e.weight for e in examples])
    start = np.array([prior.get(term, 0.0) for term in terms])
    stiffness = pull * np.maximum(x.var(0), 0.25) if examples else np.ones(len(terms))

    def cost(weights: np.ndarray) -> float:
        scores = x @ weights + given
        return float(counts @ (np.logaddexp(0, scores) - y * scores) + stiffness @ (weights - start) ** 2 / 2)

    weights = start
    for _ in range(_STEPS):
        p = (1 + np.tanh((x @ weights + given) / 2)) / 2
        slope = x.T @ (counts * (p - y)) + stiffness * (weights - start)
        step = np.linalg.solve((x.T * (counts * p * (1 - p))) @ x + np.diag(stiffness), slope)
        # A whole step can overshoot where the prior is sure and wrong.
        weights = min((weights - step / 2**halvings for halvings in range(6)), key=cost)
    return held | {term: round(float(weight), _DIGITS) for term, weight in zip(terms, weights, strict=True)}


def rescale(examples: Sequence[Example], weights: Weights, pull: float) -> Weights:
    """`weights`, with their log-odds stretched and shifted to suit the examples.

    The order of any two candidates stays. Weights fitted anew on a few narrow pairs would go astray on all
    other text, where the signals have values that those pairs never showed.
    """
    scored = [e._replace(signals={"odds": log_odds(weights, e.signals)}) for e in examples]
    line = regress(scored, ["odds"], {"odds": 1.0}, pull)
    stretched = {term: line["odds"] * weight for term, weight in weights.items()}
    stretched[BIAS] = stretched.get(BIAS, 0.0) + line[BIAS]
    return {term: round(weight, _DIGITS) for term, weight in stretched.items()}
