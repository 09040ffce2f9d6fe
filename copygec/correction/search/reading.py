"""What a model sees in a sentence that it is asked to copy. Nothing here imports torch."""

from typing import NamedTuple, Protocol

from copygec.correction.search.hypothesis import Hypothesis


class Reading(NamedTuple):
    """`kept` and `wrong` have a number for each character of `text`, and then one for its end."""

    text: str
    kept: list[float]  # The decoder's probability of writing this next, having copied all before it.
    wrong: list[float]  # The token labeller's probability that it is wrong.
    rivals: dict[int, dict[str, float]]  # Where the decoder has doubts, what else it might write.
    branches: list[Hypothesis]  # The outputs that begin with the likelier rivals.


class Blank(NamedTuple):
    """A character to hide from BERT, and those that it is asked about."""

    text: str
    place: int
    choices: str


class Reader(Protocol):
    has_bert: bool

    def read(self, sentences: list[str], least: float = 1.0) -> list[Reading]:
        """A rival whose probability is over `least` begins a branch."""

    def fill(self, blanks: list[Blank]) -> list[dict[str, float]]:
        """BERT's log-probability of each choice."""
