"""The aligner behind labels, loss weights, mined noise and the corrector's edits."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from copygec.text.edits import Edit, apply_edits, make_edit

# Two changes further apart than this are two errors, even if together they only reorder text.
_LONGEST_MOVE = 10
# One of these dropped here and added there is two errors, and no move.
_EVERYWHERE = "的了是，。"


class Change(NamedTuple):
    """`source[start:end]` became `target[target_start:target_end]`."""

    start: int
    end: int
    target_start: int
    target_end: int


def changes(source: Sequence[Hashable], target: Sequence[Hashable]) -> list[Change]:
    """The stretches outside a longest common subsequence, in order. No two of them touch."""
    found = []
    i = j = 0
    for block in Indel.editops(source, target).as_matching_blocks():  # The last block is empty.
        if block.a > i or block.b > j:
            found.append(Change(i, block.a, j, block.b))
        i, j = block.a + block.size, block.b + block.size
    return found


def _latest_changes(source: Sequence[Hashable], target: Sequence[Hashable]) -> list[Change]:
    """Of a repeated stretch, blame the later copy: a decoder, writing left to right, decides there."""
    found = changes(source, target)
    for n, (i, end, j, target_end) in enumerate(found):
        if i == end or j == target_end:
            stop = found[n + 1].start - 1 if n + 1 < len(found) else len(source)
            while end < stop and source[i] == target[j]:
                i, end, j, target_end = i + 1, end + 1, j + 1, target_end + 1
            found[n] = Change(i, end, j, target_end)
    return found


def align(source: str, target: str) -> list[Edit]:
    """The edits that turn `source` into `target`. Text that moved is one word-order edit."""
    merged: list[Change] = []
    for change in _latest_changes(source, target):
        if merged and change.start - merged[-1].end <= _LONGEST_MOVE:
            both = Change(merged[-1].start, change.end, merged[-1].target_start, change.target_end)
            moved_once = merged[-1].end - merged[-1].start == change.target_end - change.target_start
            if moved_once and sorted(source[both.start : both.end]) == sorted(target[both[2] : both[3]]):
                merged[-1] = both
                continue
        merged.append(change)
    return [make_edit(source, c.start, c.end, target[c.target_start : c.target_end]) for c in merged]


def join_moves(source: str, edits: list[Edit]) -> list[Edit]:
    """Words deleted here and inserted there are one edit: either half alone would lose or repeat them."""
    joined: list[Edit] = []
    for edit in edits:
        first = next(
            (i for i, other in enumerate(joined) if _moves(other, edit) or _moves(edit, other)), None
        )
        if first is not None:
            joined, parts = joined[:first], [*joined[first:], edit]
            moved = apply_edits(source[: edit.end], parts)[parts[0].start :]
            edit = make_edit(source, parts[0].start, edit.end, moved)
            edit = replace(edit, confidence=min(part.confidence for part in parts))
        joined.append(edit)
    return joined


def _moves(here: Edit, there: Edit) -> bool:
    if here.type == "W" or there.type == "W":
        return False
    if any(a + b in there.replacement for a, b in pairwise(here.original)):
        return True
    moved = (set(here.original) - set(here.replacement)) & (set(there.replacement) - set(there.original))
    is_near = max(here.start - there.end, there.start - here.end) <= _LONGEST_MOVE
    is_all = here.type == "R" and here.original == there.replacement
    return bool(moved.difference(_EVERYWHERE)) and (is_near or is_all)


def mark_errors(source: Sequence[Hashable], target: Sequence[Hashable]) -> tuple[list[int], list[int]]:
    """Mark with 1 the wrong source units, and the target units that are not kept from the source.

    Where something is missing, the source unit after the gap is the wrong one.
    """
    wrong, new = [0] * len(source), [0] * len(target)
    for change in _latest_changes(source, target):
        for i in range(change.start, min(max(change.end, change.start + 1), len(source))):
            wrong[i] = 1
        for j in range(change.target_start, change.target_end):
            new[j] = 1
    return wrong, new
