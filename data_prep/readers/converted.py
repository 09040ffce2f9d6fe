"""Public corpora that were converted to a source and its references, split by tabs."""

import re
from collections.abc import Iterator
from pathlib import Path

from copygec.text.script import HAN
from data_prep.readers.published import published_lines, unless_damaged
from data_prep.records import MALFORMED, Damaged, Record

_NARROW = re.compile(f"(?<=[{HAN}”》）)])[,;:?!]|[,;:?!](?=[{HAN}“《])")
_WIDER = str.maketrans(",;:?!", "，；：？！")


def read_converted(path: Path) -> Iterator[Record | Damaged]:
    for line in published_lines(path):
        texts = line.split("\t")
        if len(texts) < 2:
            yield MALFORMED
            continue
        # An ASCII mark that a reference keeps is the transcriber's. Left in, it would teach that it is right.
        if _NARROW.search(texts[1]):
            texts = [_NARROW.sub(lambda mark: mark[0].translate(_WIDER), text) for text in texts]
        yield unless_damaged(Record(texts[0], tuple(texts[1:]), path.stem))
