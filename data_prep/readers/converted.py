"""Public corpora that hold a source and its references, split by tabs or as JSON."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from copygec.text.script import HAN
from data_prep.readers.published import File, published_json, published_lines, published_texts, unless_damaged
from data_prep.records import MALFORMED, Damaged, Record

_NARROW = re.compile(f"(?<=[{HAN}”》）)])[,;:?!]|[,;:?!](?=[{HAN}“《])")
_WIDER = str.maketrans(",;:?!", "，；：？！")
_KEYS = ("source", "target"), ("input", "output"), ("source_text", "target_text")


def read_converted(path: File) -> Iterator[Record | Damaged]:
    return (pair_record(published_texts(line), path.stem) for line in published_lines(path))


def read_json_pairs(path: File) -> Iterator[Record | Damaged]:
    for entry in _objects(path):
        keys = next((keys for keys in _KEYS if keys[0] in entry), ())
        yield pair_record([str(entry.get(key) or "").strip() for key in keys], path.stem)


def read_fcgec(path: File) -> Iterator[Record | Damaged]:
    """Only the sources, to keep out of training."""
    return (Record(str(entry.get("sentence", "")), (), path.stem) for entry in _objects(path))


def _objects(path: File) -> Iterator[dict[str, Any]]:
    """The objects of a list, or of an object that holds them by id."""
    for value in published_json(path):
        is_by_id = isinstance(value, dict) and all(isinstance(each, dict) for each in value.values())
        yield from value.values() if is_by_id else [value if isinstance(value, dict) else {}]


def pair_record(texts: Sequence[str], corpus: str) -> Record | Damaged:
    """From a source and its references."""
    if len(texts) < 2 or not all(texts[:2]):
        return MALFORMED
    # An ASCII mark that a reference keeps is the transcriber's. Left in, it would teach that it is right.
    if _NARROW.search(texts[1]):
        texts = list(map(widened, texts))
    return unless_damaged(Record(texts[0], tuple(texts[1:]), corpus))


def widened(text: str) -> str:
    """With full-width marks beside its Chinese."""
    return _NARROW.sub(lambda mark: mark[0].translate(_WIDER), text)
