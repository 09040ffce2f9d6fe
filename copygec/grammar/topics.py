"""Naming and illustrating a grammar point without giving an edit's fix away."""

import tomllib
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from copygec.grammar.table import POINTS, Point, select_points
from copygec.text.edits import Edit, classify
from copygec.text.script import to_simplified

HINT_POINTS = ("word-order", "missing", "selection")
"""What `general_point` gives, and so the points of the model's hints."""


class Topic(NamedTuple):
    """A point, or several under a wider title. Each example is a wrong sentence and the right one."""

    zh: str
    en: str
    examples: tuple[tuple[str, str], ...]


@cache
def _wider_topics() -> dict[str, Topic]:
    """By the id of a point."""
    rows = tomllib.loads((files("copygec.grammar") / "topics.toml").read_text("utf-8"))
    topics: dict[str, Topic] = {}
    for row in rows.values():
        zh, en = row["title"]
        own = [(wrong, right) for wrong, right in row.get("examples", [])]
        points = sorted(select_points(row["points"]))
        borrowed = [(POINTS[point].wrong, POINTS[point].right) for point in points]
        topics |= dict.fromkeys(points, Topic(zh, en, (*own, *borrowed)))
    return topics


def _change(wrong: str, right: str) -> tuple[Counter[str], Counter[str]]:
    """The characters that go, and those that come."""
    before, after = Counter(to_simplified(wrong)), Counter(to_simplified(right))
    return before - after, after - before


def _shows_fix(text: str, edit: Edit) -> bool:
    """Whether Simplified text has the edit's replacement, or any character that the edit brings in."""
    _, added = _change(edit.original, edit.replacement)
    has_replacement = bool(edit.replacement) and to_simplified(edit.replacement) in text
    return has_replacement or not added.keys().isdisjoint(text)


def is_safe_example(wrong: str, right: str, edit: Edit) -> bool:
    """To delete the same word gives a deletion away, and to put in what the edit takes out misleads."""
    removed, added = _change(wrong, right)
    unwanted, _ = _change(edit.original, edit.replacement)
    deletes_the_same = not edit.replacement and removed & unwanted
    return not (deletes_the_same or added & unwanted or _shows_fix(wrong, edit) or _shows_fix(right, edit))


def _topic(point: Point) -> Topic:
    example = (point.wrong, point.right)
    wider = _wider_topics().get(point.id, Topic(point.zh, point.en, ()))
    return wider._replace(examples=(example, *wider.examples))


def general_point(edit: Edit) -> str:
    """The point for the edit's type. To call a word redundant is to give the fix."""
    return {"W": "word-order", "M": "missing"}.get(classify(edit.original, edit.replacement), "selection")


def safe_topic(point: str, edit: Edit) -> Topic:
    """The point's topic or, if even that title shows the fix, the one for the edit's type."""
    topic = _topic(POINTS[point])
    return _topic(POINTS[general_point(edit)]) if _shows_fix(topic.zh, edit) else topic
