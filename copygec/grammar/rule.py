"""A rule: a pattern in a correct sentence, and how learners get it wrong.

It is written `pattern -> wrong|wrong @weight`. Each wrong form replaces the pattern's {target}, and a digit
in it stands for that group's words, so `{(在 PLACE) (VP)} END -> 21` puts a place after its verb. An empty
form deletes the target, and a list's name stands for each of its words. A rule of weight 0 breaks nothing,
and only recognises errors.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from copygec.grammar.lexicon import word_list
from copygec.grammar.patterns import compile_pattern, requirements
from copygec.grammar.tagging import keys, offset
from copygec.text.words import tokenizer

_RULE = re.compile(r"(?P<pattern>.+?) ->(?P<forms>[^@]*)(?:@(?P<weight>[\d.]+))?")
_USUAL_WEIGHT = 10


@dataclass(frozen=True)
class Site:
    """A place where a rule matches. `sentence[start:end]` is its target."""

    start: int
    end: int
    groups: tuple[str, ...]

    def fill(self, form: str) -> str:
        return re.sub(r"\d", lambda digit: self.groups[int(digit[0]) - 1], form)


class Rule:
    def __init__(self, text: str, point: str, zh: str, en: str) -> None:
        """`zh` and `en` are the templates of the reason."""
        parts = _RULE.fullmatch(text)
        if not parts:
            raise ValueError(f"{point}: not a rule: {text}")
        self.text, self.point, self.zh, self.en = text, point, zh, en
        self.pattern = parts["pattern"]
        self.weight = float(parts["weight"] or _USUAL_WEIGHT)
        self._forms = parts["forms"].strip().split("|")

    @cached_property
    def forms(self) -> list[str]:
        return [word for form in self._forms for word in (word_list(form) if _is_name(form) else [form])]

    @cached_property
    def _expression(self) -> re.Pattern[str]:
        return compile_pattern(self.pattern)

    def _site(self, sentence: str, tagged: str, match: re.Match[str]) -> Site:
        spans = [(offset(tagged, start), offset(tagged, end)) for start, end in match.regs[1:]]
        start, end = spans.pop(self._expression.groupindex["target"] - 1)
        return Site(start, end, tuple(sentence[i:j] if i >= 0 else "" for i, j in spans))

    def sites(self, sentence: str, tagged: str) -> Iterator[Site]:
        """The matches that don't overlap, each as long as it can be."""
        return (self._site(sentence, tagged, match) for match in self._expression.finditer(tagged))

    def all_sites(self, sentence: str, tagged: str) -> Iterator[Site]:
        """A match from every word where one begins."""
        position = 0
        while match := self._expression.search(tagged, position):
            yield self._site(sentence, tagged, match)
            position = match.start() + 1


def _is_name(form: str) -> bool:
    return form.isascii() and form.isupper()


class RuleIndex:
    """Finds the few rules that might match a sentence, by the words and tags that each rule needs."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        counts = tokenizer().FREQ
        self._by_key: dict[str, list[tuple[int, Rule, list[frozenset[str]]]]] = {}
        for number, rule in enumerate(rules):
            rarest, *others = sorted(
                requirements(rule.pattern) or [frozenset("o")],
                key=lambda needed: sum(10**6 if key.isascii() else counts.get(key, 0) for key in needed),
            )
            for key in rarest:
                self._by_key.setdefault(key, []).append((number, rule, others))

    def candidates(self, tagged: str) -> list[Rule]:
        """In the table's order."""
        present = keys(tagged)
        found = {
            number: rule
            for key in present
            for number, rule, others in self._by_key.get(key, ())
            if not any(map(present.isdisjoint, others))
        }
        return [found[number] for number in sorted(found)]
