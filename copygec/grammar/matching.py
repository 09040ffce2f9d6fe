"""Finding the rules that match a tagged sentence, and where."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from copygec.grammar.patterns import pin, requirements
from copygec.grammar.rule import Rule
from copygec.grammar.tagging import keys, offset
from copygec.text.words import tokenizer

# As a count in jieba's dictionary: a tag is commoner than almost any word.
_TAG_COUNT = 10**6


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
    """Finds the few rules that might match a sentence, by the words and tags that each rule needs."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        counts = tokenizer().FREQ
        self._by_key: dict[str, list[tuple[int, Rule, list[frozenset[str]]]]] = {}
        for number, rule in enumerate(rules):
            rarest, *others = sorted(
                requirements(rule.pattern) or [frozenset("o")],
                key=lambda needed: sum(_TAG_COUNT if key.isascii() else counts.get(key, 0) for key in needed),
            )
            for key in rarest:
                self._by_key.setdefault(key, []).append((number, rule, others))

    def candidates(self, tagged: str) -> list[Rule]:
        """In the order in which the rules were given."""
        present = keys(tagged)
        found = {
            number: rule
            for key in present
            for number, rule, others in self._by_key.get(key, ())
            if not any(map(present.isdisjoint, others))
        }
        return [found[number] for number in sorted(found)]
