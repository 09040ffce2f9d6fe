"""Telling two words apart, by the notes in `usage.toml` on how each is used."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import product

from copygec.grammar.fix import Finding, Fix
from copygec.grammar.rule import Reason

# The two words may share this many characters on either side of the edit, as 经验 and 经历 share one.
_SHARED = 2


@cache
def _notes() -> dict[str, dict[str, list[str]]]:
    """By point, and then by word."""
    tables = tomllib.loads((files("copygec.grammar") / "usage.toml").read_text("utf-8"))
    return {
        point: {word: note for words, note in table.items() for word in words.split()}
        for point, table in tables.items()
    }


def _contrast(wrong: str, right: str) -> Reason | None:
    for point, notes in _notes().items():
        if wrong in notes and right in notes and notes[wrong] != notes[right]:
            (wrong_zh, wrong_en), (right_zh, right_en) = notes[wrong], notes[right]
            return Reason(
                point,
                f"{{wrong}}{wrong_zh}；{{right}}{right_zh}。",
                f"{{wrong}} {wrong_en}, while {{right}} {right_en}.",
            )
    return None


def by_usage(fix: Fix) -> Finding | None:
    """The notes on the word that was written and the word that is needed, if both are in one table."""
    edges = {0, *(word.end for word in fix.words)}
    starts = [start for start in range(fix.start - _SHARED, fix.start + 1) if start in edges]
    ends = [end for end in range(fix.end + _SHARED, fix.end - 1, -1) if end in edges]
    for start, end in product(starts, ends):
        if reason := _contrast(fix.wrong[fix.in_wrong(start, end)], fix.right[start:end]):
            return fix.finding(reason, start, end)
    return None
