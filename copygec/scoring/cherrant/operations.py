"""The cheapest way to turn one string into another by ChERRANT's operations.

`alignment.changes` can't serve here: the metric prices substitutions and transpositions its own way.
"""

from array import array
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from itertools import accumulate
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from copygec.scoring.cherrant.likeness import UNIT, substitution_cost
from copygec.scoring.limits import MOST_CELLS, check_length, check_work
from copygec.scoring.maxmatch.lattice import certain_prefix

Kind = Literal["keep", "delete", "insert", "substitute", "transpose"]

_UNREACHED = 1 << 30


class Run(NamedTuple):
    kind: Kind
    start: int
    end: int
    target_start: int
    target_end: int


def alignments(source: str, target: str) -> Iterator[tuple[Run, ...]]:
    """Each cheapest alignment, from about the first change to the last, as runs of operations.

    A window of n reordered characters costs n − 1. Adjacent changes are one run, which is a
    substitution if they differ in kind; a transposition stays alone.
    """
    check_length(max(len(source), len(target)))
    while source and target and source[-1] == target[-1]:
        source, target = source[:-1], target[:-1]
    head = certain_prefix(source, target)
    source, target = source[head:], target[head:]
    table = _Table(source, target)
    cost, windows = table.cost, table.windows

    def last_operations(i: int, j: int) -> Iterator[tuple[Kind, int, int]]:
        if i and j and source[i - 1] == target[j - 1]:
            yield "keep", i - 1, j - 1
            return
        if i and cost(i, j) == cost(i - 1, j) + UNIT:
            yield "delete", i - 1, j
        if j and cost(i, j) == cost(i, j - 1) + UNIT:
            yield "insert", i, j - 1
        if i and j and cost(i, j) == cost(i - 1, j - 1) + substitution_cost(source[i - 1], target[j - 1]):
            yield "substitute", i - 1, j - 1
        if (i, j) in windows:
            yield "transpose", i - windows[i, j], j - windows[i, j]

    # Depth first from the end, so the operation yielded last is preferred.
    stack: list[tuple[int, int, tuple[Run, ...]]] = [(len(source), len(target), ())]
    seen = set()
    while stack:
        i, j, runs = stack.pop()
        if not (i or j):
            yield runs
        for kind, row, column in last_operations(i, j):
            state = row, column, _prepend(Run(kind, head + row, head + i, head + column, head + j), runs)
            if state not in seen:
                seen.add(state)
                stack.append(state)


def _prepend(step: Run, runs: tuple[Run, ...]) -> tuple[Run, ...]:
    if runs:
        kind, _, end, _, target_end = runs[0]
        if "transpose" not in (kind, step.kind) and (kind == "keep") == (step.kind == "keep"):
            kind = kind if kind == step.kind else "substitute"
            return Run(kind, step.start, end, step.target_start, target_end), *runs[1:]
    return step, *runs


class _Table:
    """The cost of each pair of prefixes, kept only in the band that a cheapest alignment can cross."""

    def __init__(self, source: str, target: str) -> None:
        # Deletions and insertions alone give one alignment, and no cheaper one strays further than it.
        self._deleted = (Indel.distance(source, target) + len(source) - len(target)) // 2
        self._inserted = self._deleted + len(target) - len(source)
        check_work(len(source) * min(len(target), self._deleted + self._inserted), MOST_CELLS)
        self._rows = [array("i")]
        self.windows: dict[tuple[int, int], int] = {}
        """The size of the transposition that ends at a cell, where that is a best way into it."""
        self._fill(source, target)

    def cost(self, i: int, j: int) -> int:
        if not (i and j):
            return UNIT * (i + j)
        column = j - max(1, i - self._deleted)
        return self._rows[i][column] if 0 <= column < len(self._rows[i]) else _UNREACHED

    def _fill(self, source: str, target: str) -> None:
        bags, target_bags = _bags(source), _bags(target)
        # For each diagonal, the row where each difference of the bags was last seen. No window spans a
        # step that cost nothing, so such a step empties the record.
        since = {-i: {bag: i} for i, bag in enumerate(bags[: self._deleted + 1])}
        since.update((j, {-bag: 0}) for j, bag in enumerate(target_bags[: self._inserted + 1]))
        above = [UNIT * j for j in range(len(target) + 1)]
        for i, character in enumerate(source, 1):
            row, bag = [UNIT * i] + [_UNREACHED] * len(target), bags[i]
            first, stop = max(1, i - self._deleted), min(len(target), i + self._inserted) + 1
            for j in range(first, stop):
                difference, seen = bag - target_bags[j], since[j - i]
                cost = corner = above[j - 1]
                if character != target[j - 1]:
                    cost = (above[j] if above[j] < row[j - 1] else row[j - 1]) + UNIT
                    if corner < cost:
                        cost = min(cost, corner + substitution_cost(character, target[j - 1]))
                    if difference in seen:
                        size = i - seen[difference]
                        if (moved := self.cost(i - size, j - size) + UNIT * (size - 1)) <= cost:
                            cost, self.windows[i, j] = moved, size
                if cost == corner:
                    seen.clear()
                row[j], seen[difference] = cost, i
            self._rows.append(array("i", row[first:stop]))
            above = row


def _bags(text: str) -> list[int]:
    """A fingerprint of each prefix's characters, whatever their order.

    Two windows hold the same characters when the difference between the bags is the same at both of
    their ends. With 88 bits to a character, two unlike bags never agree in practice.
    """
    return [0, *accumulate(map(_fingerprint, text))]


@cache
def _fingerprint(character: str) -> int:
    return int.from_bytes(blake2b(ord(character).to_bytes(3), digest_size=11).digest())
