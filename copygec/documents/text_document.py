"""What the formats that are text files share. Each says where its prose is, and this does the rest."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from copygec.correction.record import Correction
from copygec.documents.document import Document, Part, Reading
from copygec.documents.prose import Prose
from copygec.text.edits import Edit
from copygec.text.files import TextFile, line_starts


class TextDocument(Document):
    def __init__(self, file: TextFile, reading: Reading | None = None) -> None:
        self.name = file.name
        self.source = file.text
        self.reading = reading or Reading()
        self._file = file
        self._starts = line_starts(self.source)
        self._prose = [prose for prose in self.find_prose() if prose.runs]
        self.texts = [prose.text for prose in self._prose]

    @abstractmethod
    def find_prose(self) -> Iterable[Prose]:
        """The prose of `source`, in order. No run of it may hold a line end."""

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
            row = self._row(part.start)
            start = self._starts[row]
            in_line = replace(part, start=part.start - start, end=part.end - start)
            parts.append(Part(self._file.first_line + row, in_line))
        return parts

    def last_line_before(self, index: int) -> int:
        return self._file.first_line + self._row(self._prose[index].runs[0].start) - 1

    def to_bytes(self, corrections: Sequence[Correction]) -> bytes:
        return self._file.edited(
            part
            for index, correction in enumerate(corrections)
            for edit in correction.edits
            for part in self._in_source(index, edit)
        )

    def _in_source(self, index: int, edit: Edit) -> list[Edit]:
        prose = self._prose[index]
        if not self.wants(prose, edit):
            return []
        safe = (way for way in prose.placings(edit) if not any(self.spoils(prose, part) for part in way))
        return next(safe, [])

    def _row(self, offset: int) -> int:
        return bisect_right(self._starts, offset, hi=len(self._starts) - 1) - 1
