"""The shape that every format has: its prose comes out, and edits go back in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from copygec.correction.record import Correction
from copygec.text.edits import Edit


class Reading(NamedTuple):
    """What the user has said about how to read files. None leaves the choice to the format."""

    encoding: str | None = None
    wrapped: bool | None = None
    stdin_name: str | None = None  # The name, and so the format, to give standard input.


class Part(NamedTuple):
    """An edit of one line as it is written in the file. Lines count from 1."""

    line: int
    edit: Edit


class Document(ABC):
    """A user's file. Unless a format says otherwise, each of its texts counts as one line."""

    name: str
    """The path as the user gave it."""

    texts: Sequence[str]
    """The prose that the corrector reads, in the order of the file: a paragraph, a cue or a line each."""

    unread: Sequence[str] = ()
    """A message for each piece of the file that may hold prose and couldn't be read."""

    def lines(self) -> Iterator[tuple[int, str, str]]:
        """The number, the text and the line end of each line."""
        return ((number, text, "\n") for number, text in enumerate(self.texts, 1))

    def place(self, index: int, edit: Edit) -> Sequence[Part]:
        """An edit of `texts[index]` as edits of lines, in order. There are none if it would do harm."""
        return [Part(index + 1, edit)]

    def last_line_before(self, index: int) -> int:
        """The last line that `texts[index]` and the later texts have no share in."""
        return index

    @abstractmethod
    def to_bytes(self, corrections: Sequence[Correction]) -> bytes:
        """The file in its own format, given a correction of each of `texts`."""
