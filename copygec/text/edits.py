"""The edit: a span of the source and its replacement."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

EditType = Literal["R", "M", "S", "W"]
TYPE_NAMES: dict[EditType, str] = {
    "R": "多余 Redundant",
    "M": "缺少 Missing",
    "S": "用词 Selection",
    "W": "语序 Word order",
}


@dataclass(frozen=True)
class Edit:
    """`replacement` takes the place of `original`, which is `source[start:end]`.

    Offsets count from zero, in code points; the scorer's count tokens. `type` is R (redundant),
    M (missing), S (selection) or W (word order). `confidence` runs from 0 to 1.
    """

    start: int
    end: int
    original: str
    replacement: str
    type: EditType
    confidence: float = 1.0


@dataclass(frozen=True)
class Hint:
    """`original`, which is `source[start:end]`, is probably wrong, but no fix is sure enough.

    `confidence` is the chance that something is wrong there. `guess` is the likeliest edit of the same
    source, if there is one. It only says what kind of error to suspect, and is never shown.
    """

    start: int
    end: int
    original: str
    confidence: float = 1.0
    guess: Edit | None = field(default=None, repr=False, compare=False)


def classify(original: str, replacement: str) -> EditType:
    if not replacement:
        return "R"
    if not original:
        return "M"
    return "W" if sorted(original) == sorted(replacement) else "S"


def make_edit(source: str, start: int, end: int, replacement: str) -> Edit:
    original = source[start:end]
    return Edit(start, end, original, replacement, classify(original, replacement))


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    """Apply edits that are in order and don't overlap."""
    parts: list[str] = []
    done = 0
    for edit in edits:
        if edit.start < done:
            raise ValueError(f"the edit at {edit.start} overlaps the one before it")
        parts += source[done : edit.start], edit.replacement
        done = edit.end
    return "".join(parts) + source[done:]
