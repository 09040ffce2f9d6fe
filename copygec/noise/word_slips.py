"""Whole words dropped, repeated or swapped."""

from random import Random

from copygec.text.script import han_only


def disturb(words: list[str], rng: Random, rate: float) -> list[str]:
    """Each Han word is dropped, repeated, or swapped with the Han word before it, each at `rate`."""
    noised: list[str] = []
    for word in words:
        draw = rng.random() if han_only(word) else 1
        if draw < rate:
            continue
        if draw < 2 * rate:
            noised += word, word
        elif draw < 3 * rate and noised and han_only(noised[-1]):
            noised.insert(-1, word)
        else:
            noised.append(word)
    return noised
