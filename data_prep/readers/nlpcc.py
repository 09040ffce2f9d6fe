"""NLPCC2018's `data.train`, from Lang-8: index, number of corrections, source, corrections."""

import html
from collections.abc import Iterator

from data_prep.readers.published import File, published_lines, unless_damaged
from data_prep.records import LANG8, MALFORMED, Damaged, Record


def read_nlpcc(path: File) -> Iterator[Record | Damaged]:
    for line in published_lines(path):
        fields = line.rstrip("\t").split("\t")
        if len(fields) < 3 or fields[1].strip() != str(len(fields) - 3):
            yield MALFORMED
        else:
            # The text was scraped from web pages, and still has entities such as &gt;.
            source, *references = map(html.unescape, fields[2:])
            # A sentence that nobody corrected is taken to be right.
            yield unless_damaged(Record(source, tuple(references or [source]), LANG8))
