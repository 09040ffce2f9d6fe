"""Signals of a whole sentence. They tell a learner's from a native writer's, so that one judge serves both.

Each is near 0 for a learner's ordinary sentence, which keeps their products with other signals plain to read.
"""

import math
from functools import lru_cache

from copygec.correction.decision.signals import surprise
from copygec.correction.search.reading import Reading
from copygec.text.script import han_only
from copygec.text.words import count, cut

_PRIOR = 5  # A short sentence says little, so each mean begins with this many ordinary characters or words.


def doubt_elsewhere(reading: Reading, place: slice) -> float:
    """One error makes another likelier."""
    others = reading.kept[: place.start] + reading.kept[place.stop :]
    return math.log((surprise(others) + 0.2) / (len(others) + _PRIOR) / 0.1)


def label_elsewhere(reading: Reading, place: slice) -> float:
    others = reading.wrong[: place.start] + reading.wrong[place.stop :]
    return math.log((sum(others) + 0.1) / (len(others) + _PRIOR) / 0.1)


def length(sentence: str) -> float:
    return math.log(len(sentence) / 30)


@lru_cache(maxsize=64)
def plainness(sentence: str) -> float:
    """How common its words are."""
    words = list(filter(han_only, cut(sentence)))
    return sum(math.log1p(count(word)) - 10 for word in words) / (len(words) + _PRIOR)


def foreign(sentence: str) -> float:
    """It has Latin letters or digits."""
    return any(character.isascii() and character.isalnum() for character in sentence)
