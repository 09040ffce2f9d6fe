"""Running checks on a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import add
from typing import NamedTuple

from copygec.grammar.check import Check, Pattern
from copygec.grammar.patterns import WIDE, requirements


class Fault(NamedTuple):
    """What a check found at `[start:end]`. `fix` is a template over `groups`, or None for a hint."""

    check: Check
    start: int
    end: int
    fix: str | None
    groups: tuple[slice, ...] = ()


class Checker:
    """Finds the few patterns that might match a sentence, by the words that each needs, and tries them."""

    def __init__(self, checks: Iterable[Check]) -> None:
        self._entries = [(check, pattern, _needs(pattern)) for check in checks for pattern in check.patterns]
        self._by_opening: dict[str, list[int]] = defaultdict(list)
        for number, (*_, needs) in enumerate(self._entries):
            for word in needs[0]:
                self._by_opening[word[:2]].append(number)

    def faults(self, sentence: str) -> Iterator[Fault]:
        """In the order of the checks. The sentence is in normal form, with no whitespace."""
        text, tagged = sentence.translate(WIDE), ""
        openings = self._by_opening.keys() & {"", *text, *map(add, text, text[1:])}
        for number in sorted({number for opening in openings for number in self._by_opening[opening]}):
            check, pattern, needs = self._entries[number]
            if not all(any(map(text.__contains__, words)) for words in needs):
                continue
            tagged = tagged or _tag(sentence)
            for match in pattern.expression.finditer(tagged):
                if not (check.unless and check.unless.expression.search(tagged)):
                    yield _fault(check, pattern, match)


def _needs(pattern: Pattern) -> list[frozenset[str]]:
    """Sets of words, of each of which a matching sentence has one. The likely rarest comes first."""
    sets = [words for words in requirements(pattern.text) if not any(map(str.isascii, words))]
    return sorted(sets, key=lambda words: sum(100.0 ** -len(word) for word in words)) or [frozenset([""])]


def _tag(sentence: str) -> str:
    from copygec.grammar.tagging import tag  # jieba is slow to load, and many a short text never needs it.

    return tag(sentence, fine=True)


def _fault(check: Check, pattern: Pattern, match: re.Match[str]) -> Fault:
    from copygec.grammar.matching import site_of

    site = site_of(match)
    return Fault(check, site.start, site.end, pattern.fix, site.groups)
