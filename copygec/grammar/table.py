"""The table of grammar points, read from `points/`, which has a file for each group.

A point has a title, an example and cases. A case has rules (see `rule.py`) and the reason for them in both
languages, in which {old} and {new} are the edit's two sides, {right} is the rule's target, {wrong} is what
was written for it, and {1} or {12} are its groups. Where two rules recognise an edit, the earlier one
explains it. A point that `slips.py` recognises has named reasons instead of cases.
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib.resources import files

from copygec.errors import InputError
from copygec.grammar.rule import Reason, Rule

GROUPS = (
    "ba-bei",
    "comparison",
    "question",
    "complement",
    "quantity",
    "order",
    "negation",
    "aspect",
    "linking",
    "predicate",
    "vocabulary",
    "spelling",
    "punctuation",
    "general",
)


@dataclass(frozen=True)
class Point:
    """One kind of error. `zh` and `en` are its short titles, and `wrong` → `right` is its example."""

    id: str
    group: str
    zh: str
    en: str
    wrong: str
    right: str
    rules: tuple[Rule, ...] = field(repr=False)
    reasons: Mapping[str, Reason] = field(repr=False, compare=False)

    def title(self, language: str) -> str:
        """The short title in "zh" or "en"."""
        return self.zh if language == "zh" else self.en


def _read(group: str) -> Iterator[Point]:
    text = (files("copygec.grammar") / "points" / f"{group}.toml").read_text("utf-8")
    for name, row in tomllib.loads(text).items():
        rules = tuple(
            Rule(rule, Reason(name, case["zh"], case["en"]))
            for case in row.get("case", [])
            for rule in case["rules"]
        )
        reasons = {key: Reason(name, *both) for key, both in row.get("reasons", {}).items()}
        (zh, en), (wrong, right) = row["title"], row["example"]
        yield Point(name, group, zh, en, wrong, right, rules, reasons)


POINTS: dict[str, Point] = {point.id: point for group in GROUPS for point in _read(group)}


def select_points(names: Iterable[str]) -> frozenset[str]:
    """The ids of the points that `names` stand for. Each name is a point's id or a group."""
    chosen: set[str] = set()
    for name in names:
        found = {point.id for point in POINTS.values() if name in (point.id, point.group)}
        if not found:
            raise InputError(
                f"there is no grammar point or group named {name!r}. "
                f"The groups are {', '.join(GROUPS)}. The points are {', '.join(POINTS)}"
            )
        chosen |= found
    return frozenset(chosen)
