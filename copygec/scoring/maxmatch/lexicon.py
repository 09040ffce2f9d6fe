"""A unigram segmenter that imitates whichever one cut the gold sources."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from copygec.text.words import tokenizer

_LONGEST_WORD = 24
_GOLD_SHARE = 0.9
# In a smaller gold file, one occurrence would make a word look far commoner than it is.
_FEWEST_TOKENS = 10_000
# jieba lists many phrases as words, so each character past its second makes an entry less likely.
_PHRASE_DISCOUNT = 0.15
_LATIN = re.compile(r"[A-Za-z]+|[0-9]+(?:\.[0-9]+)?%?")


class Lexicon:
    """p(word) mixes the word's frequency in the gold sources with its frequency in jieba's dictionary.

    A word that the sources split more often than not is barred.
    """

    def __init__(self, sources: Iterable[Sequence[str]]) -> None:
        self._whole: Counter[str] = Counter()
        self._split: Counter[str] = Counter()
        for tokens in sources:
            self._whole.update(tokens)
            for size in (2, 3, 4):
                self._split.update("".join(tokens[i : i + size]) for i in range(len(tokens) - size + 1))
        self._beginnings = {word[:end] for word in self._whole for end in range(1, len(word))}
        self._gold_weight = _GOLD_SHARE / max(_FEWEST_TOKENS, self._whole.total())
        self._dictionary = tokenizer().FREQ
        self._dictionary_weight = (1 - _GOLD_SHARE) / tokenizer().total
        # A gold file cut into characters never has a longer token, even where jieba would find many.
        known = sum(count for word, count in self._split.items() if self._dictionary.get(word))
        self._by_character = known >= 2 and all(len(word) == 1 for word in self._whole)

    def _cost(self, word: str) -> float:
        if len(word) > 1 and (self._by_character or self._split[word] > self._whole[word]):
            return math.inf
        seen = self._dictionary.get(word, 0) * _PHRASE_DISCOUNT ** max(0, len(word) - 2)
        if not seen and (len(word) == 1 or _LATIN.fullmatch(word)):
            seen = 1
        probability = self._gold_weight * self._whole[word] + self._dictionary_weight * seen
        return -math.log(probability) if probability else math.inf

    def cut(self, text: str) -> list[str]:
        """The likeliest words of `text`."""
        best = [(0.0, 0)] + [(math.inf, 0)] * len(text)
        for start in range(len(text)):
            for end in range(start + 1, min(len(text), start + _LONGEST_WORD) + 1):
                word = text[start:end]
                best[end] = min(best[end], (best[start][0] + self._cost(word), start))
                # jieba's dictionary holds every beginning of its words too.
                if not (word in self._dictionary or word in self._beginnings or word.isascii()):
                    break
        words = []
        end = len(text)
        while end:
            start = best[end][1]
            words.append(text[start:end])
            end = start
        return words[::-1]
