"""The table of grammar points, read from `points/`, which has a file or a folder, or both, for each group.

A point has a title, an example and cases. A case has rules (see `rule.py`) and the reason for them in both
languages, in which {old} and {new} are the edit's two sides, {right} is the rule's target, {wrong} is what
was written for it, and {1} or {12} are its groups. Where two rules recognise an edit, the earlier one
explains it. A point that `slips.py` recognises has named reasons instead of cases. A point may also
have checks (see `check.py`), which find its faults with no model. They share the point's `zh` and `en`,
unless they have their own.
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from copygec.errors import InputError
from copygec.grammar.check import Check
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
    "construction",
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
    checks: tuple[Check, ...] = field(repr=False, compare=False)

    def title(self, language: str) -> str:
        """The short title in "zh" or "en"."""
        return self.zh if language == "zh" else self.en


def _rows(group: str) -> dict[str, dict[str, Any]]:
    """A file in a group's folder may add checks to a point of the group's own file."""
    folder = Path(__file__).with_name("points")
    rows: dict[str, dict[str, Any]] = {}
    for path in *folder.glob(f"{group}.toml"), *sorted(folder.glob(f"{group}/*.toml")):
        for name, row in tomllib.loads(path.read_text("utf-8")).items():
            rows.setdefault(name, {}).update(row)
    return rows


def _read(group: str) -> Iterator[Point]:
    for name, row in _rows(group).items():
        rules = tuple(
            Rule(rule, Reason(name, case["zh"], case["en"]))
            for case in row.get("case", [])
            for rule in case["rules"]
        )
        reasons = {key: Reason(name, *both) for key, both in row.get("reasons", {}).items()}
        (zh, en), (wrong, right) = row["title"], row["example"]
        checks = tuple(Check.from_row(key, name, row | own) for key, own in row.get("checks", {}).items())
        yield Point(name, group, zh, en, wrong, right, rules, reasons, checks)


POINTS: dict[str, Point] = {point.id: point for group in GROUPS for point in _read(group)}
CHECKS: dict[str, Check] = {check.name: check for point in POINTS.values() for check in point.checks}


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
