"""SIGHAN's spelling corrections: source, tab, target."""

from collections.abc import Iterator
from pathlib import Path

from data_prep.readers.published import published_lines, unless_damaged
from data_prep.records import MALFORMED, SIGHAN, Damaged, Record


def read_sighan(path: Path) -> Iterator[Record | Damaged]:
    for line in published_lines(path):
        fields = line.split("\t")
        yield unless_damaged(Record(fields[0], (fields[1],), SIGHAN)) if len(fields) == 2 else MALFORMED
