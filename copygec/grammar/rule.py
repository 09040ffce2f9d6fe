"""A rule: a pattern in a correct sentence, and how learners get it wrong.

It is written `pattern -> wrong|wrong @weight`. Each wrong form replaces the pattern's {target}, and a digit
in it stands for that group's words, so `{(在 PLACE) (VP)} END -> 21` puts a place after its verb. An empty
form deletes the target, and a list's name stands for each of its words. A rule of weight 0 is too loose to
break sentences with, and only recognises errors.
"""

import re
from functools import cached_property
from typing import NamedTuple

from copygec.grammar.lexicon import word_list
from copygec.grammar.patterns import compile_pattern

_RULE = re.compile(r"(?P<pattern>.+?) ->(?P<forms>[^@]*)@(?P<weight>[\d.]+)")


class Reason(NamedTuple):
    """A point's id, and the templates of a reason."""

    point: str
    zh: str
    en: str


class Rule:
    def __init__(self, text: str, reason: Reason) -> None:
        parts = _RULE.fullmatch(text)
        if not parts:
            raise ValueError(f"{reason.point}: not a rule: {text}")
        self.reason = reason
        self.pattern = parts["pattern"]
        self.weight = float(parts["weight"])
        self._forms = parts["forms"].strip().split("|")

    @cached_property
    def forms(self) -> list[str]:
        """A form that is listed twice is drawn twice as often."""
        return [word for form in self._forms for word in (word_list(form) if form.isupper() else [form])]

    @cached_property
    def expression(self) -> re.Pattern[str]:
        return compile_pattern(self.pattern)

    @cached_property
    def pinned_expression(self) -> re.Pattern[str]:
        return compile_pattern(self.pattern, pinned=True)
