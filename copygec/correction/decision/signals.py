"""A named set of signals, and the scales that they share."""

import math
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

_Subject = TypeVar("_Subject")
_LEAST = 1e-3  # Below this, a network's probability is mostly rounding.


class Signals(Generic[_Subject]):
    """Use it as a decorator on each signal. A product is written as two names with * between them."""

    def __init__(self) -> None:
        self.functions: dict[str, Callable[[_Subject], float]] = {}
        self.products: list[str] = []

    def __call__(self, signal: Callable[[_Subject], float]) -> Callable[[_Subject], float]:
        self.functions[signal.__name__] = signal
        return signal

    @property
    def terms(self) -> list[str]:
        return [*self.functions, *self.products]

    def of(self, subject: _Subject) -> dict[str, float]:
        return {name: float(signal(subject)) for name, signal in self.functions.items()}


def logit(probability: float) -> float:
    probability = min(max(probability, _LEAST), 1 - _LEAST)
    return math.log(probability / (1 - probability))


def surprise(probabilities: Iterable[float]) -> float:
    return -sum(math.log(max(p, _LEAST)) for p in probabilities)


def clipped(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
