"""A search's output, and the edits that it proposes."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from copygec.text.alignment import align, join_moves
from copygec.text.edits import Edit


class Hypothesis(NamedTuple):
    text: str
    probabilities: list[float]  # Of each character, and then of the end mark.


Search = Callable[[list[str]], list[Hypothesis]]


def longest_output(source_length: int) -> int:
    """An output past this is a decoder stuck in a loop, and no correction."""
    return source_length + source_length // 2 + 10


def proposed_edits(source: str, hypothesis: Hypothesis) -> list[Edit]:
    """Each one's confidence is the probability of its new characters and of the first one kept after them."""
    if not hypothesis.text or len(hypothesis.text) >= longest_output(len(source)):
        return []
    edits = []
    shift = 0
    for edit in align(source, hypothesis.text):
        start = edit.start + shift
        confidence = math.prod(hypothesis.probabilities[start : start + len(edit.replacement) + 1])
        edits.append(replace(edit, confidence=round(confidence, 3)))
        shift += len(edit.replacement) - len(edit.original)
    return join_moves(source, edits)
