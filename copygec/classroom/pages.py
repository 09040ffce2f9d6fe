"""summary.html and exercises.html. Each is one file, in the script that most of the class writes."""

import os
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote

from copygec.classroom.ledger import EXERCISES, Ledger, as_tag
from copygec.classroom.tally import Tally
from copygec.output.templates import template

_CHARTED = 10


class _Bar(NamedTuple):
    point: str | None  # None stands for the rarer points together.
    is_grey: bool
    edits: int
    essays: int


def as_summary(
    tally: Tally, title: str, ledger: Ledger, kept: Mapping[str, str], hide_answers: bool
) -> bytes:
    """`kept` has the cause for each earlier copy that isn't counted."""
    specific, general = tally.commonest()
    by_cause: dict[str, list[str]] = {}
    for name, cause in kept.items():
        by_cause.setdefault(cause, []).append(name)
    page = template("classroom/summary.html", tally.is_traditional).render(
        tally=tally,
        whole=tally.whole_class(),
        title=title,
        ledger=as_tag(ledger),
        exercises=EXERCISES,
        kept=by_cause,
        bars=list(_bars(tally, specific, general)),
        exemplified=specific[:_CHARTED] or general,
        hide_answers=hide_answers,
        link=lambda name: f"./{quote(os.fsencode(name))}",
    )
    return page.encode(errors="replace")


def as_exercises(tally: Tally) -> bytes:
    specific, general = tally.commonest()
    page = template("classroom/exercises.html", tally.is_traditional).render(
        sheet=tally.exercises.sheet([*specific, *general]), language=tally.language
    )
    return page.encode(errors="replace")


def _bars(tally: Tally, specific: list[str], general: list[str]) -> Iterator[_Bar]:
    def bar(point: str | None, is_grey: bool, points: list[str]) -> _Bar:
        counts = [sum(row.points[each] for each in points) for row in tally.rows]
        return _Bar(point, is_grey, sum(counts), sum(map(bool, counts)))

    yield from (bar(point, False, [point]) for point in specific[:_CHARTED])
    if rarer := specific[_CHARTED:]:
        yield bar(None, True, rarer)
    yield from (bar(point, True, [point]) for point in general)
