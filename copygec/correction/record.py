"""What the corrector returns."""

from dataclasses import dataclass

from copygec.text.edits import Edit


@dataclass(frozen=True)
class Correction:
    """`target` is `source` with `edits` applied. They are in order, and don't overlap."""

    source: str
    target: str
    edits: tuple[Edit, ...]
