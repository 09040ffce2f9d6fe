"""A user's own rules in TOML: the `[[rules]]` tables of a file of their own, or of the settings."""

import re
from pathlib import Path
from typing import Any

from copygec.cli.toml import parse_toml
from copygec.errors import InputError
from copygec.text.files import read_text

# Where each rule begins, if the rules are tables with headings, and if they are written inline.
_BEGINNINGS = (
    re.compile(r"^[ \t]*\[\[.*\brules\b.*\]\]", re.MULTILINE),
    re.compile(r"^[^#\n]*?\bpattern\s*=", re.MULTILINE),
)


def read_own_rules(path: Path) -> list[Any]:
    document = parse_toml(path)
    rules = document.pop("rules", [])
    if document or not isinstance(rules, list):
        raise InputError("a file of rules holds only rules, each under the heading [[rules]]", path)
    check_own_rules(rules, path)
    return rules


def check_own_rules(rules: list[Any], path: Path) -> None:
    """A bad rule is refused with the line on which it begins."""
    from copygec.grammar.own_rules import own_check

    for index, rule in enumerate(rules):
        try:
            own_check(rule)
        except InputError as error:
            raise InputError(f"rule {index + 1}: {error}", path, _line(path, index, len(rules))) from None


def _line(path: Path, index: int, count: int) -> int | None:
    """tomllib keeps no positions, so the rules are counted off in the text."""
    text = read_text(path).text
    for beginning in _BEGINNINGS:
        if len(starts := [match.start() for match in beginning.finditer(text)]) == count:
            return text.count("\n", 0, starts[index]) + 1
    return None
