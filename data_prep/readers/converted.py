"""Public corpora that were converted to a source and its references, split by tabs or as JSON lines."""

import re
from collections.abc import Iterator

from copygec.text.script import HAN
from data_prep.readers.published import File, published_lines, published_texts, unless_damaged
from data_prep.records import MALFORMED, Damaged, Record

_NARROW = re.compile(f"(?<=[{HAN}”》）)])[,;:?!]|[,;:?!](?=[{HAN}“《])")
_WIDER = str.maketrans(",;:?!", "，；：？！")


def read_converted(path: File) -> Iterator[Record | Damaged]:
    for line in published_lines(path):
        texts = published_texts(line)
        if len(texts) < 2:
            yield MALFORMED
            continue
        # An ASCII mark that a reference keeps is the transcriber's. Left in, it would teach that it is right.
        if _NARROW.search(texts[1]):
            texts = [_NARROW.sub(lambda mark: mark[0].translate(_WIDER), text) for text in texts]
        yield unless_damaged(Record(texts[0], tuple(texts[1:]), path.stem))
