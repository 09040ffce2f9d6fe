"""Users' own pairs: a source, then one or more references, split by tabs."""

import re
from collections.abc import Iterator
from pathlib import Path

from copygec.errors import InputError
from copygec.text.files import read_lines
from data_prep.records import Record

_QUOTED = re.compile('"(?:[^"]|"")*"')


def read_pairs(path: Path, encoding: str | None) -> Iterator[Record]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        source, *references = _unquoted(line.split("\t"))
        if not references:
            cause = "no tab between source and correction: a record broken over two lines, or another format"
            raise InputError(cause, path, number)
        if source.strip().isdecimal() and len(references) > 1:
            cause = "the first column is a number, not a source; remove it, or name the file's format"
            raise InputError(cause, path, number)
        # Spreadsheets pad short rows with tabs.
        yield Record(source, tuple(filter(str.strip, references)) or ("",), path.stem)


def _unquoted(cells: list[str]) -> list[str]:
    """Undo a spreadsheet's quoting. The csv module would also eat the quote that opens a sentence."""
    every = all(_QUOTED.fullmatch(cell) for cell in cells if cell)
    return [
        cell[1:-1].replace('""', '"') if (every or '""' in cell) and _QUOTED.fullmatch(cell) else cell
        for cell in cells
    ]
