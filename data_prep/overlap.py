"""Held-out text: choosing it, and recognising it however it was cut or punctuated."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from zlib import crc32

from copygec.text.script import han_only
from copygec.text.sentences import split_sentences

_RUN = 10
# Anything shorter, such as 我觉得, is part of some test sentence by chance.
_SHORTEST_FRAGMENT = 5


def hold_out(texts: Collection[str], most: int) -> set[str]:
    """1% of the texts, at least one and at most `most`. The choice doesn't depend on their order."""
    count = min(max(len(texts) // 100, 1), most)
    return set(heapq.nsmallest(count, texts, key=lambda text: (crc32(text.encode()), text)))


def runs(text: str, length: int) -> Iterator[str]:
    return (text[i : i + length] for i in range(len(text) - length + 1))


class HeldOut:
    """Texts to keep out of training. Only their Han characters count.

    A text overlaps if it shares a run of 10 with one of them, equals one or one of its sentences,
    or has at least 5 and lies wholly inside one.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._runs: set[str] = set()
        self._sentences: set[str] = set()
        self._short_runs: set[str] = set()
        wholes = []
        for text in dict.fromkeys(texts):
            han = han_only(text)
            if han:
                wholes.append(han)
                self._runs.update(runs(han, _RUN))
                self._short_runs.update(runs(han, _SHORTEST_FRAGMENT))
                self._sentences.update([han], map(han_only, split_sentences(text, len(text))))
        self._sentences.discard("")
        self._joined = "\n".join(wholes)

    def overlaps(self, text: str) -> bool:
        han = han_only(text)
        if len(han) >= _RUN:
            return not self._runs.isdisjoint(runs(han, _RUN))
        if len(han) >= _SHORTEST_FRAGMENT:
            # The set spares nearly every text the slow search.
            return self._short_runs.issuperset(runs(han, _SHORTEST_FRAGMENT)) and han in self._joined
        return han in self._sentences
