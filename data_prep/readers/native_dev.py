"""Native writers' dev sets. They stand for what users type, so even their punctuation stays as written."""

from collections.abc import Iterator
from pathlib import Path

from data_prep.readers.published import File, published_lines, published_texts, unless_damaged
from data_prep.records import MALFORMED, Damaged, Record

_NACGEC_IDS = Path(__file__).with_name("nacgec_dev_ids.txt")


def read_as_written(path: File) -> Iterator[Record | Damaged]:
    return (_record(published_texts(line), path) for line in published_lines(path))


def read_nacgec_dev(path: File) -> Iterator[Record | Damaged]:
    """The part of NaCGEC's test set that copygec is developed on. The rest stays a test set."""
    wanted = set(_NACGEC_IDS.read_text("ascii").split())
    rows = (line.split("\t") for line in published_lines(path))
    return (_record(texts, path) for name, *texts in rows if name in wanted)


def _record(texts: list[str], path: File) -> Record | Damaged:
    if len(texts) < 2 or not all(texts):
        return MALFORMED
    return unless_damaged(Record(texts[0], tuple(texts[1:]), path.stem))
