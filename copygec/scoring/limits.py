"""The largest sentence that is scored. Aligning takes time and memory that grow with the square of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from copygec.errors import InputError

LONGEST = 10_000
"""In characters, or in words for MaxMatch."""
MOST_CELLS = 10_000_000
"""Of the character aligner's table: the source's length times the characters deleted and inserted."""
MOST_VERTICES = 500_000
"""Of one changed stretch's MaxMatch lattice."""


class TooLarge(InputError):
    pass


def check_length(length: int, unit: str = "characters") -> None:
    if length > LONGEST:
        raise TooLarge(f"has {length:,} {unit}, and the most is {LONGEST:,}; split it into sentences")


def check_work(work: int, most: int) -> None:
    if work > most:
        raise TooLarge("is too long and too much changed to align; split it into sentences")


@contextmanager
def sentence_number(number: int | str, role: str = "sentence") -> Iterator[None]:
    """Say which sentence is past a limit."""
    try:
        yield
    except TooLarge as error:
        raise InputError(f"{role} {number} {error}") from None
