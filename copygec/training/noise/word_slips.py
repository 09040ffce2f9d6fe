"""Whole words dropped, repeated or swapped."""

from random import Random

from copygec.text.script import han_only
from copygec.training.noise.chance import chosen


def disturb(words: list[str], rng: Random, rate: float) -> list[str]:
    """Each Han word is dropped, repeated, or swapped with the Han word before it, each at `rate`."""
    noised: list[str] = []
    done = 0
    for i in chosen(len(words), rng, 3 * rate):
        if han_only(word := words[i]):
            noised += words[done:i]
            done, slip = i + 1, rng.choice(("drop", "repeat", "swap"))
            if slip == "repeat":
                noised += word, word
            elif slip == "swap":
                noised.insert(-1 if noised and han_only(noised[-1]) else len(noised), word)
    return noised + words[done:]


def displace(words: list[str], rng: Random, rate: float) -> list[str]:
    """At `rate` for each word, it and up to two more change places with the next few, inside their clause."""
    words = list(words)
    moved_to = -1
    for start in chosen(len(words), rng, rate):
        middle = start + rng.choice((1, 1, 2, 3))
        end = middle + rng.choice((1, 1, 2, 3, 4))
        span = "".join(words[start:end])
        if start > moved_to and end <= len(words) and han_only(span) == span:
            words[start:end] = words[middle:end] + words[start:middle]
            moved_to = end
    return words
