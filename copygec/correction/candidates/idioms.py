"""One wrong character, of the same sound or a like shape, in an idiom or a fixed term of four characters.

In a term such as 各种各样, it may be wrong in both its places.
The terms are those of jieba's dictionary. Ordinary words are often one character away from a term, so it
must also make the text round it far likelier. Puns and names pass that test, and are for the judge to keep.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from rapidfuzz.distance import Postfix, Prefix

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
    """Candidate edits of a sentence in normal form, in order, with at most one starting at each character."""
    best: dict[int, tuple[float, str]] = {}
    for start, term in _near_terms(sentence):
        before, after = sentence[max(0, start - _CONTEXT) : start], sentence[start + _SIZE :][:_CONTEXT]
        written = sentence[start : start + _SIZE]
        gain = _likelihood(before + term + after) - _likelihood(before + written + after)
        least = _COMMON_GAIN if tokenizer().FREQ[term] >= _COMMON else _RARE_GAIN
        first, end = Prefix.similarity(term, written), _SIZE - Postfix.similarity(term, written)
        if gain > least and _are_alike(written[first], term[first]):
            best[start + first] = max(best.get(start + first, (0, "")), (gain, term[first:end]))
    return [make_edit(sentence, at, at + len(right), right) for at, (_, right) in sorted(best.items())]


def _near_terms(sentence: str) -> Iterator[tuple[int, str]]:
    """The terms that have one character for another of the text, and where each would start."""
    for start in range(len(sentence) - _SIZE + 1):
        written = sentence[start : start + _SIZE]
        if tokenizer().FREQ.get(written):
            continue
        for key in _keys(written):
            for term in _terms().get(key, ()):
                if len({pair for pair in zip(term, written, strict=True) if pair[0] != pair[1]}) == 1:
                    yield start, term


def _keys(term: str) -> list[str]:
    """The parts of a term, of which one is as written if only one character is wrong."""
    keys = [f"{term[:2]}__", f"__{term[2:]}"]
    return [*keys, f"_{term[1]}_{term[3]}"] if term[0] == term[2] else keys


@cache
def _terms() -> dict[str, list[str]]:
    by_key = defaultdict(list)
    with tokenizer().get_dict_file() as dictionary:
        for term in _TERM_ROW.findall(dictionary.read().decode()):
            for key in _keys(term):
                by_key[key].append(term)
    return by_key


def _likelihood(text: str) -> float:
    """The log probability of the best way to cut the text into words."""
    route: dict[int, tuple[float, int]] = {}
    tokenizer().calc(text, tokenizer().get_DAG(text), route)
    return route[0][0]


def _are_alike(one: str, other: str) -> bool:
    return sound_alike(one, other) or look_alike(one, other)
