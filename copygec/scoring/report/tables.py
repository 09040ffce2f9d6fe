"""Scores as tables of text, for the terminal and the report alike."""

import unicodedata
from collections.abc import Mapping, Sequence

from copygec.scoring.counts import Counts
from copygec.scoring.report.explanation import visible
from copygec.scoring.resampling import Estimate
from copygec.scoring.score import Score

TYPE_NAMES = {"R": "redundant", "M": "missing", "S": "selection", "W": "word order"}

Table = list[list[str]]
"""Rows of cells, the first of them headings."""


def tables(
    systems: Sequence[tuple[str, Score]], estimates: Mapping[str, Sequence[Estimate]] | None = None
) -> list[Table]:
    """The scores, any false-positive rates, and the scores by type. `estimates` is by level, then system."""
    first = systems[0][1]
    several_levels = len(first.by_sentence) > 1
    main = [["System", *["Level"] * several_levels, *_headings(first.beta)]]
    if estimates:
        main[0] += ["95% interval", "p"]
    for level in first.by_sentence:
        for index, (name, score) in enumerate(systems):
            main.append([name, *[level] * several_levels, *_cells(score.levels[level], score.beta)])
            if estimates:
                low, high, p_value = estimates[level][index]
                main[-1] += [f"{100 * low:.2f}–{100 * high:.2f}", "" if p_value is None else f"{p_value:.4f}"]

    rates = [["System", "Flagged", "Correct units", "False-positive rate"]]
    for name, score in systems:
        if score.false_positives and score.false_positive_rate is not None:
            rates.append([name, *map(str, score.false_positives), f"{100 * score.false_positive_rate:.2f}"])

    by_type = [["System", "Type", *_headings(first.type_beta)]]
    counts = [score.by_type for _, score in systems]
    for kind, meaning in TYPE_NAMES.items():
        for (name, score), typed in zip(systems, counts, strict=True):
            by_type.append([name, f"{kind} {meaning}", *_cells(typed[kind], score.type_beta)])
    return [table for table in (main, rates, by_type) if len(table) > 1]


def _headings(beta: float) -> list[str]:
    return ["Correct", "Proposed", "Gold", "P", "R", f"F{beta:g}"]


def _cells(counts: Counts, beta: float) -> list[str]:
    if not (counts.proposed or counts.gold):  # The rules make this 100, which would read as a success.
        return ["0", "0", "0", "-", "-", "-"]
    return [*map(str, counts), *(f"{100 * x:.2f}" for x in (counts.precision, counts.recall, counts.f(beta)))]


def label_columns(table: Table) -> int:
    """How many of the first columns hold names, not numbers."""
    return sum(heading in ("System", "Level", "Type") for heading in table[0])


def as_text(table: Table) -> str:
    rows = [[visible(cell) for cell in row] for row in table]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    labels = label_columns(table)
    lines = []
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [cell + gaps[i] if i < labels else gaps[i] + cell for i, cell in enumerate(row)]
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
