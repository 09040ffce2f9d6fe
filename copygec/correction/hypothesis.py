"""A search's output, and the edits that it proposes, each with a confidence."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from copygec.text.alignment import align
from copygec.text.edits import Edit, apply_edits, make_edit

# One of these dropped here and added there is two errors, and no move.
_EVERYWHERE = "的了是，。"


class Hypothesis(NamedTuple):
    text: str
    probabilities: list[float]  # Of each character, and then of the end mark.


Search = Callable[[list[str]], list[Hypothesis]]


def longest_output(source_length: int) -> int:
    """An output past this is a decoder stuck in a loop, and no correction."""
    return source_length + source_length // 2 + 10


def proposed_edits(source: str, hypothesis: Hypothesis) -> list[Edit]:
    """An edit's confidence is the probability of its new characters and of the first one kept after them."""
    if not hypothesis.text or len(hypothesis.text) >= longest_output(len(source)):
        return []
    edits = []
    shift = 0
    for edit in align(source, hypothesis.text):
        start = edit.start + shift
        confidence = math.prod(hypothesis.probabilities[start : start + len(edit.replacement) + 1])
        edits.append(replace(edit, confidence=confidence))
        shift += len(edit.replacement) - len(edit.original)
    return [replace(edit, confidence=round(edit.confidence, 3)) for edit in _join_moves(source, edits)]


def _join_moves(source: str, edits: list[Edit]) -> list[Edit]:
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
    if len(here.original) == 1:
        return here.type == "R" and here.original == there.replacement and here.original not in _EVERYWHERE
    return any(a + b in there.replacement for a, b in pairwise(here.original))
