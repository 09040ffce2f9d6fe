"""Choosing the places that get an error, with a draw for each error and not for each place."""

from collections.abc import Iterator
from math import log1p
from random import Random


def chosen(count: int, rng: Random, rate: float) -> Iterator[int]:
    """Each index below `count`, independently, with probability `rate`. The gaps are geometric."""
    if rate >= 1:
        yield from range(count)
    elif rate > 0:
        miss, index = log1p(-rate), 0
        while (gap := log1p(-rng.random()) / miss) < count - index:
            index += int(gap) + 1
            yield index - 1
