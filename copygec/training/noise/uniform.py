"""The paper's noise: delete, insert and replace characters at random, then shuffle them locally."""

from collections.abc import Sequence
from random import Random


def corrupt(
    text: str, rng: Random, characters: Sequence[str], delete: float, insert: float, replace: float
) -> str:
    """Each character is deleted, or else replaced; and is followed by an insertion, each at its own rate."""
    noised = []
    for character in text:
        if rng.random() >= delete:
            noised.append(rng.choice(characters) if rng.random() < replace else character)
        if rng.random() < insert:
            noised.append(rng.choice(characters))
    return "".join(noised)


def shuffle(text: str, rng: Random, sigma: float) -> str:
    """Add N(0, σ²) to each position, and sort."""
    order = sorted(range(len(text)), key=lambda position: position + rng.gauss(0, sigma))
    return "".join(text[position] for position in order)
