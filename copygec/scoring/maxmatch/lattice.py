"""MaxMatch's lattice: every step on a cheapest Levenshtein path, with substitution costing 1 and 2.

A row is a source position and a column is a hypothesis position. Both distance tables are filled a
row at a time, with a bit for each column, as in Myers's algorithm.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from copygec.scoring.limits import MOST_VERTICES, check_length, check_work

Row = tuple[int, int, int, int, int, int, int]
"""The columns entered by a kept token; by a diagonal, a deletion and an insertion with substitution
costing 1; and by the same three with it costing 2."""

Step = tuple[int, int, int]
"""The vertex that a step leaves, 1 if it keeps a token, and how many of the two tables hold it."""


class Piece(NamedTuple):
    """A part of the lattice that no arc enters or leaves, with its columns counted from `left`."""

    top: int
    left: int
    rows: tuple[Row, ...]


def pieces(source: Sequence[str], hypothesis: Sequence[str], max_unchanged: int) -> Iterator[Piece]:
    """The parts that hold changes. An arc can't reach further than `max_unchanged` into a kept stretch."""
    check_length(max(len(source), len(hypothesis)), "words")
    head = max(0, certain_prefix(source, hypothesis) - max_unchanged)
    source, hypothesis = source[head:], hypothesis[head:]
    tail = max(0, certain_prefix(source[::-1], hypothesis[::-1]) - max_unchanged)
    rows = _rows(source[: len(source) - tail], hypothesis[: len(hypothesis) - tail])
    spans: list[list[int]] = []
    for i, (kept, diagonal, down, right, diagonal2, down2, right2) in enumerate(rows):
        if down or right or down2 or right2 or diagonal | diagonal2 != kept or kept & (kept - 1):
            top, bottom = max(0, i - 1 - max_unchanged), i + max_unchanged
            if spans and top <= spans[-1][1]:
                spans[-1][1] = bottom
            else:
                spans.append([top, bottom])
    for top, bottom in spans:
        left = rows[top][0].bit_length() - 1 if top else 0
        first = (0, 0, 0, 0, 0, 0, 0) if top else rows[0]
        rest = [
            (a >> left, b >> left, c >> left, d >> left, e >> left, f >> left, g >> left)
            for a, b, c, d, e, f, g in rows[top + 1 : bottom + 1]
        ]
        check_work(sum((b | c | d | e | f | g).bit_count() for _, b, c, d, e, f, g in rest), MOST_VERTICES)
        yield Piece(head + top, head + left, (first, *rest))


def certain_prefix(source: Sequence[str], target: Sequence[str]) -> int:
    """The length of a common prefix that every cheapest alignment keeps: its last token doesn't recur."""
    size = 0
    for ours, theirs in zip(source, target, strict=False):
        if ours != theirs:
            break
        size += 1
    while size and (source[size - 1] in source[size:] or source[size - 1] in target[size:]):
        size -= 1
    return size


def _rows(source: Sequence[str], hypothesis: Sequence[str]) -> list[Row]:
    places: dict[str, int] = {}
    for j, token in enumerate(hypothesis):
        places[token] = places.get(token, 0) | 1 << j
    full = (1 << len(hypothesis)) - 1

    # Forwards: the steps that reach their own vertex as cheaply as it can be reached.
    cheapest = [(0, 0, 0, full << 1, 0, 0, full << 1)]
    rises, falls, unmatched = full, 0, full
    for token in source:
        same = places.get(token, 0)
        level = (((same & rises) + rises) ^ rises) | same | falls
        down = (falls | ~(level | rises)) << 1 | 1
        rises = ((level & rises) << 1 | ~(level | down)) & full
        falls = down & level & full
        matched = unmatched & same
        carried = unmatched + matched
        down2 = ~(carried ^ unmatched ^ matched)
        diagonal2 = same << 1 | down2 & unmatched << 1
        unmatched = (carried | unmatched - matched) & full
        cheapest.append((same << 1, (same | ~level) << 1, down, rises << 1, diagonal2, down2, unmatched << 1))

    # Backwards: those of them that lead on to the last vertex.
    rows = []
    reached = reached2 = full + 1
    for same, diagonal, down, right, diagonal2, down2, right2 in reversed(cheapest):
        while more := (reached & right) >> 1 & ~reached:
            reached |= more
        while more := (reached2 & right2) >> 1 & ~reached2:
            reached2 |= more
        diagonal, down, diagonal2, down2 = (
            diagonal & reached,
            down & reached,
            diagonal2 & reached2,
            down2 & reached2,
        )
        kept = same & (diagonal | diagonal2)
        rows.append((kept, diagonal, down, right & reached, diagonal2, down2, right2 & reached2))
        reached, reached2 = diagonal >> 1 | down, diagonal2 >> 1 | down2
    return rows[::-1]


def columns(rows: Sequence[Row]) -> int:
    """One more than the last column of a piece."""
    return max(1, *map(int.bit_length, rows[-1]))


class Lattice:
    """A piece as a graph. A vertex is `row * width + column`, so steps lead to higher vertices."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.width = width = columns(rows)
        self.last = len(rows) * width - 1
        self.steps_into: dict[int, list[Step]] = {0: []}
        for i, (kept, diagonal, down, right, diagonal2, down2, right2) in enumerate(rows):
            entered = diagonal | down | right | diagonal2 | down2 | right2
            while entered:
                bit = entered & -entered
                entered ^= bit
                vertex = i * width + bit.bit_length() - 1
                steps = self.steps_into[vertex] = []
                if tables := (diagonal & bit > 0) + (diagonal2 & bit > 0):
                    steps.append((vertex - width - 1, int(kept & bit > 0), tables))
                if tables := (down & bit > 0) + (down2 & bit > 0):
                    steps.append((vertex - width, 0, tables))
                if tables := (right & bit > 0) + (right2 & bit > 0):
                    steps.append((vertex - 1, 0, tables))
