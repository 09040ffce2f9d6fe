"""What the formats that are text files share. Each says where its prose is, and this does the rest."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Self

from copygec.correction.record import Correction
from copygec.documents.document import USUAL_READING, USUAL_SHOWING, Document, Part, Reading, Showing, Spot
from copygec.documents.prose import Prose
from copygec.errors import InputError, Message
from copygec.text.edits import Edit, Hint
from copygec.text.files import TextFile, decode, line_starts
from copygec.text.script import han_only

_NOT_TEXT = Message(
    "not read, since it holds NUL bytes and so is no text; if it is UTF-16, give --encoding",
    "没有读取，因为它含有空字节，不是文本文件；如果它是 UTF-16 文本，请用 --encoding 指定编码",
)


class TextDocument(Document):
    is_text = True
    keeps_bytes = False
    why_left_out = Message("since they would change the markup", "因为它们会改变标记")

    def __init__(self, file: TextFile, reading: Reading = USUAL_READING) -> None:
        super().__init__(file.data, file.name)
        self.source = file.text
        self.reading = reading
        self._file = file
        self._starts = line_starts(self.source)
        self._prose = [prose for prose in self.find_prose() if prose.runs]
        self.texts = [prose.text for prose in self._prose]

    @classmethod
    def open(cls, data: bytes, name: str, reading: Reading) -> Self:
        file = decode(data, name, reading.encoding)
        # Any bytes are Han characters in some encoding, but only text is Han characters in UTF-8.
        if "\0" in file.text and not (reading.encoding or (file.encoding == "utf-8" and han_only(file.text))):
            raise InputError(_NOT_TEXT, name)
        return cls(file, reading)

    @abstractmethod
    def find_prose(self) -> Iterable[Prose]:
        """The prose of `source`, in order. No run of it may hold a line end."""

    def checks(self, offset: int) -> bool:
        """Whether the author wants this place in `source` checked."""
        return True

    def wants(self, prose: Prose, edit: Edit) -> bool:
        """Whether an edit of `prose` suits this kind of document."""
        return True

    def spoils(self, prose: Prose, edit: Edit) -> bool:
        """Whether an edit of `source`, inside one run of `prose`, would change how the file is read."""
        return False

    def line_spans(self) -> Iterator[tuple[int, int]]:
        """Where each line starts and ends in `source`, without its line end."""
        for start, stop in pairwise(self._starts):
            yield start, start + len(self.source[start:stop].rstrip("\r\n"))

    def lines(self) -> Iterator[tuple[int, str, str]]:
        for i, (start, end) in enumerate(self.line_spans()):
            yield self._file.first_line + i, self.source[start:end], self.source[end : self._starts[i + 1]]

    def place(self, index: int, edit: Edit) -> Sequence[Part]:
        parts = []
        for part in self._in_source(index, edit):
            line, shift = self.line_at(part.start)
            parts.append(Part(line, replace(part, start=part.start - shift, end=part.end - shift)))
        return parts

    def place_hint(self, index: int, hint: Hint) -> Sequence[Spot]:
        spots = []
        for piece in self._prose[index].pieces(hint):
            if not self.checks(piece.start):
                return []
            line, shift = self.line_at(piece.start)
            spots.append(Spot(line, replace(piece, start=piece.start - shift, end=piece.end - shift)))
        return spots

    def last_line_before(self, index: int) -> int:
        return self.line_at(self._prose[index].runs[0].start)[0] - 1

    def to_bytes(self, corrections: Sequence[Correction], showing: Showing = USUAL_SHOWING) -> bytes:
        return self._file.edited(
            part
            for index, correction in enumerate(corrections)
            for edit in correction.edits
            for part in self._in_source(index, edit)
        )

    def _in_source(self, index: int, edit: Edit) -> list[Edit]:
        prose = self._prose[index]
        ways = list(prose.placings(edit)) if self.wants(prose, edit) else []
        if not ways or not all(self.checks(part.start) for part in ways[0]):
            return []
        for way in ways:
            if not any(self.spoils(prose, part) for part in way):
                return way
        self.left_out.add((index, edit))
        return []

    def line_at(self, offset: int) -> tuple[int, int]:
        """The number of the line that holds an offset of `source`, and where that line starts."""
        row = bisect_right(self._starts, offset, hi=len(self._starts) - 1) - 1
        return self._file.first_line + row, self._starts[row]
