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


def displace(words: list[str], rng: Random, rate: float) -> list[str]:
    """At `rate` for each word, it and up to two more change places with the next few, inside their clause."""
    words = list(words)
    start = 0
    while start < len(words):
        if rng.random() < rate:
            middle = start + rng.choice((1, 1, 2, 3))
            end = middle + rng.choice((1, 1, 2, 3, 4))
            span = "".join(words[start:end])
            if end <= len(words) and han_only(span) == span:
                words[start:end] = words[middle:end] + words[start:middle]
                start = end
        start += 1
    return words
