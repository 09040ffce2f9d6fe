"""Learners' own errors, mined from corrected pairs and made again in clean text.

A rule rewrites a run of correct words as a learner wrote it. Its rate is

    (times it was seen − discount) / (times the run occurs in the targets + prior)

so that a slip seen once, in a word seen once, stays rare.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from copygec.text.alignment import align
from copygec.text.words import cut

_MOST_WORDS = 3
_MOST_CHARACTERS = 4
_DISCOUNT = 0.25
_PRIOR = 5
# However far the rates are scaled up, the right form must stay the likelier one.
_HIGHEST_RATE = 0.4


@dataclass(slots=True)
class _Rule:
    rate: float
    wrongs: list[str]
    sums: list[float]  # The running sum of their rates.


class MinedErrors:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        seen: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        segmented = []
        for source, target in pairs:
            segmented.append(cut(target))
            for right, wrong, share in _errors(source, segmented[-1]):
                seen[right][wrong] += share
        occurs = Counter(run for words in segmented for run in _runs(words) if run in seen)
        self._rules = {}
        for right, wrongs in seen.items():
            sums = list(accumulate((n - _DISCOUNT) / (occurs[right] + _PRIOR) for n in wrongs.values()))
            self._rules[right] = _Rule(sums[-1], list(wrongs), sums)
        self._beginnings = {right[:size] for right in seen for size in range(1, len(right))}

    def apply(self, words: list[str], rng: Random, scale: float) -> list[str]:
        """Make errors in `words` at `scale` times the learners' rates. The shortest run is tried first."""
        noised, rule_for, draw, free = list(words), self._rules.get, rng.random, 0
        for i, run in enumerate(words):
            end = i + 1
            while i >= free:
                if (rule := rule_for(run)) and _HIGHEST_RATE > draw() < scale * rule.rate:
                    noised[i:end] = rng.choices(rule.wrongs, cum_weights=rule.sums) + [""] * (end - i - 1)
                    free = end
                elif run in self._beginnings and end - i < _MOST_WORDS and end < len(words):
                    run, end = run + words[end], end + 1
                else:
                    break
        return list(filter(None, noised))


def _runs(words: list[str]) -> Iterator[str]:
    for length in range(1, _MOST_WORDS + 1):
        for i in range(len(words) - length + 1):
            yield "".join(words[i : i + length])


def _errors(source: str, words: list[str]) -> Iterator[tuple[str, str, float]]:
    """Each of the source's errors as (right words, what was written, share of one count)."""
    target = "".join(words)
    bounds = [0, *accumulate(map(len, words))]
    for edit in align(target, source):
        if edit.type != "W" and max(len(edit.original), len(edit.replacement)) > _MOST_CHARACTERS:
            continue
        first, last = bisect_right(bounds, edit.start) - 1, bisect_left(bounds, edit.end)
        # Redundant text between two words is blamed half on each.
        spans = [(first - 1, last), (first, last + 1)] if first == last else [(first, last)]
        for i, j in spans:
            if i >= 0 and j <= len(words) and j - i <= _MOST_WORDS:
                wrong = target[bounds[i] : edit.start] + edit.replacement + target[edit.end : bounds[j]]
                yield target[bounds[i] : bounds[j]], wrong, 1 / len(spans)
