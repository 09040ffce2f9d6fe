"""Typos: what a pinyin keyboard offers in a word's place, and the characters that real writers confuse.

A keyboard converts whole words, so 实用 becomes 适用, and an idiom gets a wrong word inside it. Confusions
seen in the training pairs add the characters that only look alike, and are made in every word, seen or not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from random import Random

from copygec.text.alignment import changes
from copygec.text.readings import INTERCHANGEABLE, blurred, readings
from copygec.text.script import han_only
from copygec.text.words import tokenizer
from copygec.training.noise.chance import chosen

_LEAST_COUNT = 20  # In jieba's counts. A keyboard offers rarer words too late for anyone to slip on them.
_WHOLE_WORD, _SEEN, _BLURRED_WEIGHT = 0.4, 0.4, 0.2
# A word of one character is mostly a particle or a pronoun, which few mistype.
_ONE_CHARACTER = 0.4

_Choices = tuple[list[str], list[float]]


class Typos:
    def __init__(self, characters: Sequence[str], pairs: Iterable[tuple[str, str]]) -> None:
        """`characters` come most frequent first. `pairs` are sources with their corrections."""
        known = set(characters)
        counts = tokenizer().FREQ
        words = {
            word: count**0.75
            for word, count in counts.items()
            if len(word) == 2 and count >= _LEAST_COUNT and known.issuperset(word)
        }
        words |= {character: 1 / (rank + 300) for rank, character in enumerate(characters)}
        self._by_sound: defaultdict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
        for word, weight in words.items():
            for sound in _sounds(word):
                self._by_sound[tuple(map(blurred, sound))][word] = weight
        self._alike: dict[str, _Choices | None] = {}
        self._seen = {right: _choices(wrongs) for right, wrongs in _confusions(pairs, counts).items()}

    def apply(self, words: list[str], rng: Random, rate: float) -> list[str]:
        noised = list(words)
        for i in chosen(len(words), rng, rate):
            if len(words[i]) > 1 or rng.random() < _ONE_CHARACTER:
                noised[i] = self._mistype(words[i], rng)
        return noised

    def _mistype(self, word: str, rng: Random) -> str:
        if not word or word in INTERCHANGEABLE:  # An earlier kind of noise may have emptied it.
            return word
        if len(word) > 1 and rng.random() < _WHOLE_WORD:
            i = rng.randrange(len(word) - 1)
            if choices := self._sound_alikes(word[i : i + 2]):
                return word[:i] + _draw(choices, rng) + word[i + 2 :]
        i = rng.randrange(len(word))
        choices = (self._seen.get(word[i]) if rng.random() < _SEEN else None) or self._sound_alikes(word[i])
        return word[:i] + _draw(choices, rng) + word[i + 1 :] if choices else word

    def _sound_alikes(self, word: str) -> _Choices | None:
        if word not in self._alike:
            weights = {
                other: weight * (1 if sound in _sounds(other) else _BLURRED_WEIGHT)
                for sound in _sounds(word)[:1]
                for other, weight in self._by_sound.get(tuple(map(blurred, sound)), {}).items()
                if other != word and not INTERCHANGEABLE.issuperset(set(word) ^ set(other))
            }
            self._alike[word] = _choices(weights) if weights else None
        return self._alike[word]


def _sounds(word: str) -> list[tuple[str, ...]]:
    """Each reading of a character, or the commonest of a longer word."""
    each = [readings(character) for character in word]
    if len(word) == 1:
        return [(reading,) for reading in each[0]]
    return [tuple(found[0] for found in each)] if all(each) else []


def _confusions(pairs: Iterable[tuple[str, str]], words: Mapping[str, int]) -> dict[str, dict[str, float]]:
    """For each character, those written in its place that spoiled a word, the rarer ones weighted up."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, target in pairs:
        for i, end, j, target_end in changes(source, target):
            if end - i == target_end - j == 1 and len(han_only(source[i] + target[j])) == 2:
                spoiled = (
                    words.get(target[j + side : j + side + 2])
                    and not words.get(source[i + side : i + side + 2])
                    for side in (-1, 0)
                )
                if any(spoiled) and not INTERCHANGEABLE.issuperset(source[i] + target[j]):
                    seen[target[j]][source[i]] += 1
    return {right: {wrong: n**0.5 for wrong, n in wrongs.items()} for right, wrongs in seen.items()}


def _choices(weights: Mapping[str, float]) -> _Choices:
    return list(weights), list(accumulate(weights.values()))


def _draw(choices: _Choices, rng: Random) -> str:
    return rng.choices(choices[0], cum_weights=choices[1])[0]
