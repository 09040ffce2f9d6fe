"""A search's output, and the edits that it proposes, each with a confidence."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from copygec.text.alignment import align
from copygec.text.edits import Edit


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
    # The two halves of a long move stand or fall together; one alone would lose or repeat text.
    return [
        replace(e, confidence=round(min(other.confidence for other in edits if _same_move(e, other)), 3))
        for e in edits
    ]


def _same_move(a: Edit, b: Edit) -> bool:
    return a is b or (
        {a.type, b.type} == {"R", "M"} and (a.original, a.replacement) == (b.replacement, b.original)
    )
