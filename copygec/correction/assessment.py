"""What a model makes of one sentence."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from copygec.correction.search.hypothesis import Search, proposed_edits
from copygec.text.edits import Edit, Hint


class Assessment(NamedTuple):
    """The edits are in order and don't touch, however unsure. The hints are in order, and may touch them."""

    edits: Sequence[Edit]
    hints: Sequence[Hint] = ()


Assess = Callable[[list[str]], list[Assessment]]


def unjudged(search: Search) -> Assess:
    """The edits of each sentence's best output, with the decoder's own probabilities."""
    return lambda sentences: [
        Assessment(proposed_edits(*both)) for both in zip(sentences, search(sentences), strict=True)
    ]
