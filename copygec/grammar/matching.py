"""Finding the rules that match a tagged sentence, and where."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_

from copygec.grammar.patterns import pin, requirements
from copygec.grammar.rule import Rule
from copygec.grammar.tagging import keys, offset


@dataclass(frozen=True)
class Site:
    """A place where a rule matches: the spans of its target and of its groups in the sentence."""

    start: int
    end: int
    groups: tuple[slice, ...]

    def fill(self, form: str, sentence: str) -> str:
        """`form`, with each digit replaced by that group's words."""
        return "".join(sentence[self.groups[int(c) - 1]] if c in "123456789" else c for c in form)


def site_of(match: re.Match[str]) -> Site:
    spans = {
        name: slice(*(offset(match.string, max(position, 1)) for position in match.span(name)))
        for name in match.re.groupindex
        if name != "rest"
    }
    target = spans.pop("target")
    return Site(target.start, target.stop, tuple(spans.values()))


def sites(rule: Rule, tagged: str) -> Iterator[Site]:
    """The matches that don't overlap."""
    return map(site_of, rule.expression.finditer(tagged))


def sites_ending_at(rule: Rule, tagged: str, end: int) -> Iterator[Site]:
    """The matches whose target ends at a position in the tagged string, one for each word that starts one."""
    pinned, position = pin(tagged, end), 0
    while match := rule.pinned_expression.search(pinned, position):
        yield site_of(match)
        position = match.start() + 1


class RuleIndex:
    """Finds the few rules that might match a sentence, by the words and tags that each rule needs.

    Each need is a bit of one number, and a rule's needs lie side by side, under a bit of its own. Adding 1 to
    the lowest carries into that bit only if every need is met, so one addition tries all the rules.
    """

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._needs_met_by: dict[str, int] = {}
        self._rule_at: dict[int, Rule] = {}
        self._lowest = self._own = bit = 0
        for rule in rules:
            self._lowest |= 1 << bit
            for needed in requirements(rule.pattern):
                for key in needed:
                    self._needs_met_by[key] = self._needs_met_by.get(key, 0) | 1 << bit
                bit += 1
            self._own |= 1 << bit
            bit += 1
            self._rule_at[bit] = rule
        self._met_by_word = lru_cache(maxsize=1 << 15)(self._met_by)

    def _met_by(self, word: str) -> int:
        return reduce(or_, (self._needs_met_by.get(key, 0) for key in keys(f"{word} ")))

    def candidates(self, tagged: str) -> list[Rule]:
        """In the order in which the rules were given."""
        met = reduce(or_, map(self._met_by_word, tagged[:-1].split(" ")))
        possible, found = (met + self._lowest) & self._own, []
        while bit := possible.bit_length():
            found.append(self._rule_at[bit])
            possible ^= 1 << (bit - 1)
        return found[::-1]
