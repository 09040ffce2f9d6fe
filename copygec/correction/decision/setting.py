"""Signals of a whole sentence. They tell a learner's from a native writer's, so that one judge serves both.

Edits and hints both have these, under the names in `NAMES`.
"""

import math
from functools import cache, lru_cache
from pathlib import Path

from copygec.correction.decision.signals import surprise
from copygec.correction.search.reading import Reading
from copygec.text.script import han_only
from copygec.text.words import count, cut

NAMES = ["sentence_doubt", "sentence_label", "length", "plainness", "formality", "foreign"]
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


def formality(sentence: str) -> float:
    """How far its characters are those of native writers. A rare one, which the table lacks, is."""
    characters = han_only(sentence)
    return 2 * sum(_formal_ratios().get(c, 1) for c in characters) / (len(characters) + _PRIOR)


@cache
def _formal_ratios() -> dict[str, float]:
    """scripts/fit_formality.py counts them."""
    rows = map(str.split, Path(__file__).with_name("formality.tsv").read_text("utf-8").splitlines())
    return {character: float(ratio) for ratio, characters in rows for character in characters}


def foreign(sentence: str) -> float:
    """It has Latin letters or digits."""
    return any(character.isascii() and character.isalnum() for character in sentence)
