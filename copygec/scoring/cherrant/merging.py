"""Character edits as ChERRANT merges them: one for each run of changes, and one for text that moved."""

from itertools import islice

from rapidfuzz.distance import Levenshtein

from copygec.scoring.cherrant.likeness import is_mark
from copygec.scoring.cherrant.operations import Run, alignments
from copygec.text.edits import Edit, EditType

_TYPES: dict[str, EditType] = {"delete": "R", "insert": "M", "substitute": "S", "transpose": "W"}
# ChERRANT takes one alignment where the lengths differ by more than this, and otherwise all of them.
_UNLIKE_LENGTHS = 10
# Ties multiply along a sentence, so all of them could be millions.
_MOST_ALIGNMENTS = 32


def character_edits(source: str, target: str) -> list[list[Edit]]:
    """The edits that turn `source` into `target`, once for each of the equally cheap ways to do it."""
    limit = 1 if abs(len(source) - len(target)) > _UNLIKE_LENGTHS else _MOST_ALIGNMENTS
    found = []
    for runs in islice(alignments(source, target), limit):
        edits = [
            Edit(start, end, source[start:end], target[target_start:target_end], _TYPES[kind])
            for kind, start, end, target_start, target_end in _moves(runs, source, target)
            if kind != "keep"
        ]
        if edits not in found:
            found.append(edits)
    return found


def _moves(runs: tuple[Run, ...], source: str, target: str) -> list[Run]:
    merged = []
    index = 0
    while index < len(runs):
        first = runs[index]
        if index + 2 < len(runs) and _is_move(first, runs[index + 1], runs[index + 2], source, target):
            last = runs[index + 2]
            merged.append(Run("transpose", first.start, last.end, first.target_start, last.target_end))
            index += 3
        else:
            merged.append(first)
            index += 1
    return merged


def _is_move(first: Run, between: Run, last: Run, source: str, target: str) -> bool:
    left, right = source[first.start : first.end], source[last.start : last.end]
    new_left, new_right = (
        target[first.target_start : first.target_end],
        target[last.target_start : last.target_end],
    )
    if first.kind == last.kind == "substitute" and between.kind == "keep":
        allowed = min(map(len, (left, right, new_left, new_right))) > 1
        return max(Levenshtein.distance(left, new_right), Levenshtein.distance(right, new_left)) <= allowed
    if {first.kind, last.kind} != {"delete", "insert"} or between.kind not in ("keep", "transpose"):
        return False
    shorter, longer = sorted((left + right, new_left + new_right), key=len)
    if len(shorter) == 1:
        return shorter == longer and not is_mark(shorter)
    return Levenshtein.distance(shorter, longer) <= 1 or (
        len(shorter) == len(longer) and shorter in longer * 2
    )
