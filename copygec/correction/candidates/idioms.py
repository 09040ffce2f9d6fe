"""One wrong character, of the same sound or a like shape, in an idiom or a fixed term of four characters.

The terms are those of jieba's dictionary. Ordinary words are often one character away from a term, so it
must also make the text round it far likelier. Puns and names pass that test, and are for the judge to keep.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from rapidfuzz.distance import Hamming, Prefix

from copygec.grammar.slips import look_alike, sound_alike
from copygec.text.edits import Edit, make_edit
from copygec.text.words import tokenizer

_SIZE = 4
# Not names of people or places, or numbers, of which a neighbour is as likely to be right.
_TERM_ROW = re.compile(rf"^([一-鿿]{{{_SIZE}}}) \d+ (?!nr|ns|m)", re.MULTILINE)
_CONTEXT = 3
# The dictionary's rare entries include misspellings, so they must gain more. Gains are in nats.
_COMMON, _COMMON_GAIN, _RARE_GAIN = 10, 6, 8


def idiom_edits(sentence: str) -> list[Edit]:
    """Candidate edits of a sentence in normal form, in order, with at most one for each character."""
    best: dict[int, tuple[float, str]] = {}
    for start, place, term in _near_terms(sentence):
        before, after = sentence[max(0, start - _CONTEXT) : start], sentence[start + _SIZE :][:_CONTEXT]
        gain = _likelihood(before + term + after) - _likelihood(
            before + sentence[start : start + _SIZE] + after
        )
        least = _COMMON_GAIN if tokenizer().FREQ[term] >= _COMMON else _RARE_GAIN
        if gain > least and _are_alike(sentence[place], right := term[place - start]):
            best[place] = max(best.get(place, (0, "")), (gain, right))
    return [make_edit(sentence, place, place + 1, right) for place, (_, right) in sorted(best.items())]


def _near_terms(sentence: str) -> Iterator[tuple[int, int, str]]:
    """Where a term would start, where it differs, and the term. One of its halves is as written."""
    by_first_half, by_last_half = _terms()
    for start in range(len(sentence) - _SIZE + 1):
        written = sentence[start : start + _SIZE]
        if tokenizer().FREQ.get(written):
            continue
        for term in *by_first_half.get(written[:2], ()), *by_last_half.get(written[2:], ()):
            if Hamming.distance(term, written) == 1:
                yield start, start + Prefix.similarity(term, written), term


@cache
def _terms() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    by_first_half, by_last_half = defaultdict(list), defaultdict(list)
    with tokenizer().get_dict_file() as dictionary:
        for term in _TERM_ROW.findall(dictionary.read().decode()):
            by_first_half[term[:2]].append(term)
            by_last_half[term[2:]].append(term)
    return by_first_half, by_last_half


def _likelihood(text: str) -> float:
    """The log probability of the best way to cut the text into words."""
    route: dict[int, tuple[float, int]] = {}
    tokenizer().calc(text, tokenizer().get_DAG(text), route)
    return route[0][0]


def _are_alike(one: str, other: str) -> bool:
    return sound_alike(one, other) or look_alike(one, other)
