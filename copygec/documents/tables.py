"""Tables in CSV and TSV. Each cell is read by itself, and the quoting and separators never change.

The csv module is no help here, since it doesn't say where in the file a cell is.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import ClassVar, NamedTuple

from copygec.documents.prose import Prose, ProseBuilder
from copygec.documents.text_document import TextDocument
from copygec.errors import InputError, Message
from copygec.text.edits import Edit
from copygec.text.script import han_only

_QUOTED = r'"(?P<quoted>(?:[^"]++|"")*+)"'
_IN_CELL = re.compile(r'(?P<quote>"")|[\t\r\n]+')
# What a spreadsheet runs as a formula. Chinese versions of Excel take the full-width signs too.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_SENTENCE = re.compile(r"[。！？.!?…]\W*\Z")
_SAMPLE = 2000  # Cells, from which the separator is told.
_UNCLOSED = Message(
    'a " opens a cell here, and nothing closes it; inside a quoted cell, write it twice',
    '这里有一个单元格以 " 开头，却没有结束的引号；单元格里的引号要写两次',
)


class _Cell(NamedTuple):
    start: int  # Inside its quotes, as `end` is.
    end: int
    is_quoted: bool


class Csv(TextDocument):
    keeps_bytes = True  # A spreadsheet misreads a copy in another encoding.
    why_left_out = Message(
        "since they could change the columns or begin a formula",
        "因为它们可能改变表格的列，或使单元格变成公式",
    )
    has_strict_quotes: ClassVar[bool] = True  # A quotation mark that opens a cell is always quoting.

    @cached_property
    def separators(self) -> str:
        """Those that the file may use. Of two that fit as well, the earlier is the less likely to be text."""
        return "\t;,"

    def find_prose(self) -> Iterator[Prose]:
        self._cell_of: dict[Prose, _Cell] = {}
        for cell in self._cells(max(self.separators, key=self._fit)):
            text = self.source[cell.start : cell.end]
            if not cell.is_quoted and text.startswith('"') and self.has_strict_quotes:
                raise InputError(_UNCLOSED, self.name, self.line_at(cell.start)[0])
            if han_only(text) and not text.startswith("="):  # Else it is data, or a formula.
                for prose in self._lines_of(cell):
                    self._cell_of[prose] = cell
                    yield prose

    def wants(self, prose: Prose, edit: Edit) -> bool:
        """A name or a label is no sentence, and the model would like to finish it.

        A form lists the boxes that were ticked in one cell, and programs split that at its ASCII marks.
        """
        parts_choices = edit.original.strip() in (",", ";", ":") and not _SENTENCE.search(prose.text[-8:])
        return not (parts_choices or prose.finishes(edit))

    def spoils(self, prose: Prose, edit: Edit) -> bool:
        cell = self._cell_of[prose]
        # Every separator is guarded, so that a wrong guess among them costs no column.
        guarded = '"\t\r\n' + ("" if cell.is_quoted else self.separators)
        if any(character in guarded for character in edit.original + edit.replacement):
            return True
        # Wherever it is in the cell, other edits may take away all that stands before it.
        if edit.replacement.strip():
            is_before_quote = edit.end == cell.start and self.source.startswith('"', edit.end)
            return bool(_FORMULA.match(edit.replacement)) or (is_before_quote and not cell.is_quoted)
        return (
            bool(_FORMULA.match(self.source, edit.end, cell.end))
            or (not cell.is_quoted and self.source.startswith('"', edit.end))
            or (edit.start, edit.end) == (cell.start, cell.end)  # A row of one empty cell is no row.
        )

    def _fields(self, separator: str) -> Iterator[re.Match[str]]:
        """Each has "quoted" text, "bare" text or both, and a "separator" unless it ends a row."""
        bare = f"(?P<bare>[^{separator}\r\n]*+)"
        ending = "" if self.has_strict_quotes else rf"(?![^{separator}\r\n])"
        return re.finditer(
            rf"(?:{_QUOTED}{ending})?{bare}(?:(?P<separator>{separator})|\r\n?|\n|\Z)", self.source
        )

    def _cells(self, separator: str) -> Iterator[_Cell]:
        for field in self._fields(separator):
            yield from (
                _Cell(*field.span(name), name == "quoted") for name in ("quoted", "bare") if field[name]
            )

    def _fit(self, separator: str) -> int:
        """How many of the first rows agree on several columns, and how many cells are properly quoted."""
        widths: Counter[int] = Counter()
        width, quoted = 1, 0
        for field in islice(self._fields(separator), _SAMPLE):
            widths[width] += width > 1 and not field["separator"]
            width = width + 1 if field["separator"] else 1
            quoted += field["quoted"] is not None and not field["bare"]
        return max(widths.values(), default=0) + quoted

    def _lines_of(self, cell: _Cell) -> Iterator[Prose]:
        builder, start = ProseBuilder(self.source), cell.start
        for found in _IN_CELL.finditer(self.source, cell.start, cell.end):
            builder.text(start, found.start())
            start = found.end()
            if found["quote"]:
                builder.show('"')
            else:
                yield builder.finish()
        builder.text(start, cell.end)
        yield builder.finish()


class Tsv(Csv):
    has_strict_quotes = False  # In a corpus, it may be the sentence's own.

    @cached_property
    def separators(self) -> str:
        """One with no tab may be CSV under the wrong name."""
        return "\t" if "\t" in self.source else super().separators
