"""Logistic regression by Newton's method, held near a starting point."""

from collections.abc import Mapping, Sequence

import numpy as np

from copygec.correction.decision.judge import BIAS, Weights, value

Example = tuple[Mapping[str, float], bool]  # Signals, and whether the edit or hint was right.

_STEPS = 25
_DIGITS = 4


def regress(examples: Sequence[Example], terms: Sequence[str], prior: Weights, pull: float) -> Weights:
    """The weights that make the examples likeliest, less a penalty for leaving `prior`.

    The penalty is `pull` / 2 times the squared change of each weight. A term with a wide range is held
    harder, by its variance.
    """
    terms = [BIAS, *terms]
    x = np.array([[value(term, signals) for term in terms] for signals, _ in examples]).reshape(
        -1, len(terms)
    )
    y = np.array([is_right for _, is_right in examples])
    start = np.array([prior.get(term, 0.0) for term in terms])
    stiffness = pull * np.maximum(x.var(0), 0.25) if examples else np.ones(len(terms))

    def cost(weights: np.ndarray) -> float:
        scores = x @ weights
        return float((np.logaddexp(0, scores) - y * scores).sum() + stiffness @ (weights - start) ** 2 / 2)

    weights = start
    for _ in range(_STEPS):
        p = (1 + np.tanh(x @ weights / 2)) / 2
        slope = x.T @ (p - y) + stiffness * (weights - start)
        step = np.linalg.solve((x.T * p * (1 - p)) @ x + np.diag(stiffness), slope)
        # A whole step can overshoot where the prior is sure and wrong.
        weights = min((weights - step / 2**halvings for halvings in range(6)), key=cost)
    return {term: round(float(weight), _DIGITS) for term, weight in zip(terms, weights, strict=True)}
