"""The paper's noise: delete, insert and replace characters at random, then shuffle them locally."""

from collections.abc import Sequence
from random import Random
from statistics import NormalDist

from copygec.training.noise.chance import chosen

# Drawing one of the normal distribution's quantiles is several times as fast as `Random.gauss`.
_BITS = 12
_QUANTILES = [NormalDist().inv_cdf((n + 0.5) / 2**_BITS) for n in range(2**_BITS)]


def corrupt(
    text: str, rng: Random, characters: Sequence[str], delete: float, insert: float, replace: float
) -> str:
    """Each character is deleted, or else replaced; and is followed by an insertion, each at its own rate."""
    noised, draw, size = list(text), rng.random, len(characters)
    for i in chosen(len(text), rng, replace):
        noised[i] = characters[int(draw() * size)]
    for i in chosen(len(text), rng, delete):
        noised[i] = ""
    for i in chosen(len(text), rng, insert):
        noised[i] += characters[int(draw() * size)]
    return "".join(noised)


def shuffle(text: str, rng: Random, sigma: float) -> str:
    """Add N(0, σ²) to each position, and sort."""
    if not sigma:
        return text
    draw = rng.getrandbits
    places = [i + sigma * _QUANTILES[draw(_BITS)] for i in range(len(text))]
    return "".join([text[i] for i in sorted(range(len(text)), key=places.__getitem__)])
