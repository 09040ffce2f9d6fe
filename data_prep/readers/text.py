"""Plain text, with any number of sentences on a line."""

from collections.abc import Iterator
from pathlib import Path

from copygec.errors import InputError
from copygec.text.files import read_lines
from data_prep.records import Record


def read_text(path: Path, encoding: str | None) -> Iterator[Record]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.startswith('{"'):
            raise InputError(
                "this is JSON, not plain text; name a Wikipedia extract as wiki:PATH", path, number
            )
        if line.strip():
            yield Record(line, (), path.stem)
