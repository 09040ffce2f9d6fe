"""Pairs in which some of the errors are already mended, as a second round of correction reads them."""

from random import Random

from copygec.text.alignment import align, join_moves
from copygec.text.edits import apply_edits


def partly_mended(source: str, target: str, rng: Random) -> str:
    """The source with some of its edits made, but never none or all. A move is made whole or not at all."""
    edits = join_moves(source, align(source, target))
    if len(edits) < 2:
        return source
    chosen = rng.sample(range(len(edits)), rng.randrange(1, len(edits)))
    return apply_edits(source, (edits[i] for i in sorted(chosen)))
