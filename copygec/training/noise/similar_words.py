"""Words confused with others that share a character: 经验 for 经历, 帮 for 帮助, 绍介 for 介绍.

Mined rules repeat only the confusions that the training pairs hold. These cover every word.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from copygec.text.script import han_only
from copygec.text.words import tokenizer
from copygec.training.noise.chance import chosen

# In jieba's counts. Rarer words are ones that a learner wouldn't know.
_LEAST_COUNT = 300
_SHORTENED, _REVERSED = 0.35, 0.05
# Most words of one character are particles and pronouns, which learners seldom lengthen.
_LENGTHENED = 0.2


class SimilarWords:
    def __init__(self, characters: Sequence[str]) -> None:
        """Wrong words are common words of two of `characters`, drawn by their frequency."""
        known, counts = set(characters), tokenizer().FREQ
        holding: defaultdict[str, list[str]] = defaultdict(list)
        for word, count in counts.items():
            if len(word) == 2 and count >= _LEAST_COUNT and known.issuperset(word) and han_only(word):
                for character in dict.fromkeys(word):
                    holding[character].append(word)
        self._holding = {
            character: (words, list(accumulate(counts[word] for word in words)))
            for character, words in holding.items()
        }

    def apply(self, words: list[str], rng: Random, rate: float) -> list[str]:
        noised = list(words)
        for i in chosen(len(words), rng, rate):
            if han_only(words[i]) and (len(words[i]) > 1 or rng.random() < _LENGTHENED):
                noised[i] = self._confuse(words[i], rng)
        return noised

    def _confuse(self, word: str, rng: Random) -> str:
        i, draw = rng.randrange(len(word)), rng.random()
        if len(word) > 2 or (len(word) == 2 and draw < _SHORTENED):
            return word[:i] + word[i + 1 :]
        if len(word) == 2 and draw < _SHORTENED + _REVERSED:
            return word[::-1]
        if word[i] not in self._holding:
            return word
        others, weights = self._holding[word[i]]
        return rng.choices(others, cum_weights=weights)[0]
