"""Samples of what each reader makes of its files, since a wrong offset gives plausible nonsense."""

import heapq
import random
from collections.abc import Iterator

from data_prep.formats import Input
from data_prep.normalisation import normalise
from data_prep.records import Record


def sample_lines(file: Input, count: int, encoding: str | None) -> Iterator[str]:
    """A repeatable sample from the whole file. Records with a correction come first."""
    draw = random.Random(0).random
    records = (record for record in file.read(encoding) if isinstance(record, Record))
    yield f"{file.name} ({file.format})"
    for record in heapq.nsmallest(count, records, key=lambda r: (set(r.references) <= {r.source}, draw())):
        record = normalise(record)
        yield f"    {record.source}"
        yield from (f"  → {reference}" for reference in record.references)
