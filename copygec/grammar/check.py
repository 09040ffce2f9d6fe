"""A check: a rule that finds a fault in a text with no model, with its reason and its own tests.

It has one or more patterns, each written `pattern -> fix`. The fix replaces the pattern's {target}, and {1}
in it stands for that group's words. An empty fix deletes the target, and a pattern with no arrow gives a
hint. `pairs` lists fixes of set words as `wrong>right`. A check is silent in a sentence that matches its
`unless`, and in Traditional text if it is `simplified-only`. One with no pattern is made by code, which looks
it up by name.

`fixes` are sentences that it must fix, with each edit as `[old>new]` and each hint as `[words]`. `leaves` are
look-alikes in which no check may find anything.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from copygec.grammar.patterns import compile_pattern
from copygec.grammar.rule import Reason

OWN_POINT = "own-rule"


@dataclass(frozen=True)
class Pattern:
    text: str
    fix: str | None = None

    @classmethod
    def parse(cls, rule: str) -> "Pattern":
        text, arrow, fix = rule.partition("->")
        return cls(text.strip(), fix.strip() if arrow else None)

    @cached_property
    def expression(self) -> re.Pattern[str]:
        return compile_pattern(self.text, loose=True)


@dataclass(frozen=True)
class Check:
    name: str
    reason: Reason
    patterns: tuple[Pattern, ...] = ()
    unless: Pattern | None = None
    fixes: tuple[str, ...] = ()
    leaves: tuple[str, ...] = ()
    is_simplified_only: bool = False

    @property
    def is_own(self) -> bool:
        return self.reason.point == OWN_POINT

    @classmethod
    def from_row(cls, name: str, point: str, row: Mapping[str, Any]) -> "Check":
        pairs = (pair.split(">") for pair in row.get("pairs", "").split())
        return cls(
            name,
            Reason(point, row["zh"], row["en"]),
            (*map(Pattern.parse, row.get("rules", ())), *(Pattern(f"{{{old}}}", new) for old, new in pairs)),
            Pattern(row["unless"]) if "unless" in row else None,
            tuple(row["fixes"]),
            tuple(row["leaves"]),
            row.get("simplified-only", False),
        )
