"""summary.html: the commonest grammar points with examples, and each essay's counts, in one file."""

import os
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from string import Template
from urllib.parse import quote

from copygec.classroom.ledger import Ledger, as_tag
from copygec.classroom.tally import Example, Row, Tally
from copygec.grammar.table import POINTS
from copygec.output.report import EDIT_STYLE, marked_edit

_CHARTED = 10
_POINTS_OF_AN_ESSAY = 3


def as_page(tally: Tally, title: str, ledger: Ledger) -> bytes:
    assets = files("copygec.classroom")
    whole = tally.whole_class()
    # A general point says only that something is missing or extra. A lesson needs the specific ones first.
    commonest = [point for point, _ in whole.points.most_common()]
    specific = [point for point in commonest if POINTS[point].group != "general"]
    general = [point for point in commonest if point not in specific]
    charted = specific[:_CHARTED]
    highest = max((row.per_100(row.edits) for row in tally.rows), default=0)
    page = Template(assets.joinpath("summary.html").read_text("utf-8")).substitute(
        style=EDIT_STYLE + assets.joinpath("summary.css").read_text("utf-8"),
        ledger=as_tag(ledger),
        title=escape(title),
        essays=len(tally.marked),
        characters=f"{whole.characters:,}",
        edits=f"{whole.edits:,}",
        rate=f"{whole.per_100(whole.edits):.1f}",
        unmarked=_unmarked([row for row in tally.rows if row.characters is None]),
        hidden="" if whole.edits else " hidden",
        chart="\n".join(_chart(tally, charted, specific[_CHARTED:], general)),
        examples="\n".join(_examples(point, tally.examples[point]) for point in charted or general),
        rows="\n".join(_row(row, highest, tally.language) for row in tally.marked),
    )
    return page.encode(errors="replace")


def _title(point: str) -> str:
    return f'{escape(POINTS[point].zh)} <small lang="en">{escape(POINTS[point].en)}</small>'


def _bar(share: float, label: str) -> str:
    return f'<td class="bar"><span style="--share: {share:.3f}"></span>{label}'


def _chart(tally: Tally, charted: list[str], rarer: list[str], general: list[str]) -> Iterator[str]:
    bars = [("", _title(point), [point]) for point in charted]
    bars += [("rest", '其他语法点 <small lang="en">Other points</small>', rarer)] if rarer else []
    bars += [("rest", _title(point), [point]) for point in general]
    counts = [[sum(row.points[point] for point in points) for row in tally.rows] for *_, points in bars]
    longest = max(map(sum, counts), default=0)
    for (kind, title, _), each in zip(bars, counts, strict=True):
        bar = _bar(sum(each) / longest, str(sum(each)))
        yield f'<tr class="{kind}"><th scope="row">{title}{bar}<td class="number">{sum(map(bool, each))}'


def _examples(point: str, examples: list[Example]) -> str:
    items = "".join(
        f"<li><p>{escape(example.before)}{marked_edit(example.edit)}{escape(example.after)}</p>"
        f'<p class="why">{escape(example.reason)} <cite>{escape(example.essay)}</cite></p>'
        for example in examples
    )
    return f"<section><h3>{_title(point)}</h3><ul>{items}</ul></section>"


def _row(row: Row, highest: float, language: str) -> str:
    rate = row.per_100(row.edits)
    points = " ".join(
        f'<span class="point">{escape(POINTS[point].title(language))} ×{count}</span>'
        for point, count in row.points.most_common(_POINTS_OF_AN_ESSAY)
    )
    note = f'<p class="why" lang="en">{escape(row.note)}</p>' if row.note else ""
    return (
        f'<tr><th scope="row"><a href="./{quote(os.fsencode(row.copy))}">{escape(row.name)}</a>'
        f'<td class="number">{row.characters:,}<td class="number">{row.edits}'
        f"{_bar(rate / (highest or 1), f'{rate:.1f}')}<td>{points}{note}"
    )


def _unmarked(rows: list[Row]) -> str:
    if not rows:
        return ""
    items = "".join(
        f'<li><b>{escape(row.name)}</b>: <span lang="en">{escape(row.note)}</span>' for row in rows
    )
    heading = '没有批改的文件 <small lang="en">Files that were not marked</small>'
    return f'<section class="unmarked"><h2>{heading}</h2><ul>{items}</ul></section>'
