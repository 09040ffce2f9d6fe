"""What the corrector returns."""

from dataclasses import dataclass

from copygec.text.edits import Edit, Hint


@dataclass(frozen=True)
class Correction:
    """`target` is `source` with `edits` applied. They are in order, and don't overlap.

    `hints` are in order too. They cover whole words, and touch no edit and no protected text.
    """

    source: str
    target: str
    edits: tuple[Edit, ...]
    hints: tuple[Hint, ...] = ()
