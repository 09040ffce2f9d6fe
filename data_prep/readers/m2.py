"""The source sentences of an M2 file, such as NLPCC2018's gold standard."""

from collections.abc import Iterator
from pathlib import Path

from copygec.text.files import read_lines
from data_prep.records import Record


def read_m2(path: Path, encoding: str | None) -> Iterator[Record]:
    for line in read_lines(path, encoding):
        if line.startswith("S "):
            yield Record("".join(line[2:].split()), (), path.stem)
