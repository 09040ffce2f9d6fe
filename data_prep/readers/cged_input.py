"""The inputs of CGED's 2016 to 2018 test sets: an id, a tab and the text."""

from collections.abc import Iterator
from pathlib import Path

from copygec.text.files import read_lines
from data_prep.records import CGED_HSK, Record


def read_cged_input(path: Path, encoding: str | None) -> Iterator[Record]:
    # Bad bytes are an error here: a test sentence dropped as damaged would not be kept out of training.
    for line in read_lines(path, encoding):
        if line.strip():
            yield Record(line.split("\t", 1)[-1], (), CGED_HSK)
