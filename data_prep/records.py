"""What readers yield, and what the later steps pass along."""

from dataclasses import dataclass
from typing import NamedTuple

LONGEST = 128
"""The most characters in a prepared sentence."""

LANG8, CGED_HSK, CGED_TOCFL, TOCFL, YACLC, SIGHAN = (
    "lang8",
    "cged-hsk",
    "cged-tocfl",
    "tocfl",
    "yaclc",
    "sighan",
)
TAIWANESE = (TOCFL, CGED_TOCFL, SIGHAN)
"""The corpora that share the essays of Taiwan's TOCFL exam, the most fully corrected first."""


class Record(NamedTuple):
    """A text and its corrections. Clean text and test inputs have none.

    `fluency` marks references that polish the style as well as correcting the errors.
    """

    source: str
    references: tuple[str, ...]
    corpus: str
    fluency: bool = False


class Pair(NamedTuple):
    source: str
    target: str
    corpus: str


@dataclass(frozen=True)
class Damaged:
    """Stands for a record of a public corpus that can't be read, so that it is counted."""

    cause: str


BAD_BYTES = Damaged("not UTF-8")
MALFORMED = Damaged("malformed")
