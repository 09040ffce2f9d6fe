"""Users' own pairs: a source, then one or more references, split by tabs."""

from collections.abc import Iterator
from pathlib import Path

from copygec.errors import InputError
from copygec.text.files import read_lines
from copygec.text.table import split_cells
from data_prep.records import Record


def read_pairs(path: Path, encoding: str | None) -> Iterator[Record]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip():
            continue
        source, *references = split_cells(line)
        if not references:
            cause = "no tab between source and correction: a record broken over two lines, or another format"
            raise InputError(cause, path, number)
        if source.strip().isdecimal() and len(references) > 1:
            cause = "the first column is a number, not a source; remove it, or name the file's format"
            raise InputError(cause, path, number)
        # Spreadsheets pad short rows with tabs.
        yield Record(source, tuple(filter(str.strip, references)) or ("",), path.stem)
