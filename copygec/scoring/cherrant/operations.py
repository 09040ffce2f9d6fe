"""The cheapest way to turn one string into another by ChERRANT's operations.

`alignment.changes` can't serve here: the metric prices substitutions and transpositions its own way.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from copygec.scoring.cherrant.likeness import UNIT, substitution_cost
from copygec.scoring.maxmatch.lattice import certain_prefix

Kind = Literal["keep", "delete", "insert", "substitute", "transpose"]

_UNREACHED = 1 << 60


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
    while source and target and source[-1] == target[-1]:
        source, target = source[:-1], target[:-1]
    head = certain_prefix(source, target)
    source, target = source[head:], target[head:]
    costs, windows = _table(source, target)

    def last_operations(i: int, j: int) -> Iterator[tuple[Kind, int, int]]:
        if i and j and source[i - 1] == target[j - 1]:
            yield "keep", i - 1, j - 1
            return
        if i and costs[i][j] == costs[i - 1][j] + UNIT:
            yield "delete", i - 1, j
        if j and costs[i][j] == costs[i][j - 1] + UNIT:
            yield "insert", i, j - 1
        if i and j and costs[i][j] == costs[i - 1][j - 1] + substitution_cost(source[i - 1], target[j - 1]):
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


def _table(source: str, target: str) -> tuple[list[list[int]], dict[tuple[int, int], int]]:
    """The cost of each pair of prefixes, and the size of the transposition that ends there, if it is best."""
    # Deletions and insertions alone give one alignment, and no cheaper one strays further from the diagonal.
    deleted = (Indel.distance(source, target) + len(source) - len(target)) // 2
    inserted = deleted + len(target) - len(source)
    # A prefix's bag of characters is one number. Two windows hold the same characters when the
    # difference between the bags is the same at both of their ends.
    digit = max(len(source), len(target)).bit_length() + 1
    weights = {character: 1 << digit * place for place, character in enumerate({*source, *target})}
    bags = [0, *accumulate(map(weights.__getitem__, source))]
    target_bags = [0, *accumulate(map(weights.__getitem__, target))]
    since: dict[int, int] = {}  # The row where each difference was last seen. It implies the diagonal.
    level = [0] * (len(source) + len(target) + 1)  # By diagonal, the last row that cost nothing.

    costs = [[UNIT * j for j in range(len(target) + 1)]]
    windows = {}
    since.update((-bag, 0) for bag in target_bags)
    for i, character in enumerate(source, 1):
        above, row, bag = costs[-1], [UNIT * i] + [_UNREACHED] * len(target), bags[i]
        costs.append(row)
        since[bag] = i
        for j in range(max(1, i - deleted), min(len(target), i + inserted) + 1):
            difference = bag - target_bags[j]
            cost = corner = above[j - 1]
            if character != target[j - 1]:
                cost = (above[j] if above[j] < row[j - 1] else row[j - 1]) + UNIT
                if corner < cost and (swap := corner + substitution_cost(character, target[j - 1])) < cost:
                    cost = swap
                start = since.get(difference, -1)
                if start >= level[j - i]:
                    size = i - start
                    if (moved := costs[start][j - size] + UNIT * (size - 1)) <= cost:
                        cost, windows[i, j] = moved, size
            if cost == corner:
                level[j - i] = i
            row[j], since[difference] = cost, i
    return costs, windows
