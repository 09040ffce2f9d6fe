"""The contract that every format keeps. The commands ask a document, and never look at its suffix."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple, Self

from copygec.correction.record import Correction
from copygec.errors import Message
from copygec.text.edits import Edit, Hint


class Reading(NamedTuple):
    """What the user has said about how to read files. None leaves the choice to the format."""

    encoding: str | None = None
    wrapped: bool | None = None
    stdin_name: str | None = None  # The name, and so the format, to give standard input.
    suffix: str | None = None  # Such as ".md": the format of every file, whatever its name.


class Remark(NamedTuple):
    """A teacher's comment."""

    quote: str  # The words that it is on.
    text: str


class Showing(NamedTuple):
    """How a copy for a person to read shows its edits."""

    language: str = "zh"  # Of the reasons.
    hide_answers: bool = False
    in_place: bool = False  # It replaces the author's own file, so every mark must be one that can be undone.
    is_reviewed: bool = False  # The edits are those that a teacher kept or made.
    remarks: tuple[Remark, ...] = ()


USUAL_READING, USUAL_SHOWING = Reading(), Showing()


class Part(NamedTuple):
    """An edit of one line as it is written in the file. Lines count from 1."""

    line: int
    edit: Edit


class Spot(NamedTuple):
    """A hint on one line as it is written in the file."""

    line: int
    hint: Hint


class Document(ABC):
    """A user's file. Unless a format says otherwise, each of its texts counts as one line."""

    is_text: ClassVar[bool] = False
    """Whether `lines` gives the file itself, so that it can be printed, and read from a pipe."""

    keeps_bytes: ClassVar[bool] = True
    """Whether a copy under the same suffix needs `to_bytes`. Otherwise it is the lines, in UTF-8."""

    tracks_changes: ClassVar[bool] = False
    """Whether `to_bytes` shows the edits and hints for review. Otherwise it just makes the edits."""

    why_left_out: ClassVar[Message] = Message("since the file can't take them", "因为文件不允许这样改")

    texts: Sequence[str]
    """The prose that the corrector reads, in the order of the file: a paragraph, a cue or a cell each."""

    unread: Sequence[str] = ()
    """A message for each piece of the file that may hold prose and couldn't be read."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data = data
        self.name = name  # The path as the user gave it.
        self.left_out: set[tuple[int, Edit]] = set()  # Edits that `place` found harmful, by their text.

    @classmethod
    def open(cls, data: bytes, name: str, reading: Reading) -> Self:
        """Read a file's bytes, or raise an `InputError` that names it."""
        return cls(data, name)

    def has_our_answers(self) -> bool:
        """Whether it holds an earlier run's tracked changes or reasons, which any copy would show."""
        return False

    @abstractmethod
    def to_bytes(self, corrections: Sequence[Correction], showing: Showing = USUAL_SHOWING) -> bytes:
        """The file in its own format, given a correction of each of `texts`."""

    @property
    def left_out_note(self) -> Message:
        """A clause on the edits that have been left out so far, or an empty one."""
        number, why = len(self.left_out), self.why_left_out
        return (
            Message(f"{number} left out, {why}", f"{number} 处修改没有标出，{why.zh}")
            if number
            else Message("")
        )

    def lines(self) -> Iterator[tuple[int, str, str]]:
        """The number, the text and the line end of each line."""
        return ((number, text, "\n") for number, text in enumerate(self.texts, 1))

    def place(self, index: int, edit: Edit) -> Sequence[Part]:
        """An edit of `texts[index]` as edits of lines, in order. There are none if it would do harm."""
        return [Part(index + 1, edit)]

    def place_hint(self, index: int, hint: Hint) -> Sequence[Spot]:
        """The same for a hint."""
        return [Spot(index + 1, hint)]

    def last_line_before(self, index: int) -> int:
        """The last line that `texts[index]` and the later texts have no share in."""
        return index
