"""SIGHAN's spelling corrections: a source and a target, split by a tab or a space, or as JSON lines."""

from collections.abc import Iterator

from data_prep.readers.published import File, published_lines, published_texts, unless_damaged
from data_prep.records import MALFORMED, SIGHAN, Damaged, Record


def read_sighan(path: File) -> Iterator[Record | Damaged]:
    for line in published_lines(path):
        fields = published_texts(line)
        if len(fields) == 1:
            fields = _halves(line)
        yield unless_damaged(Record(fields[0], (fields[1],), SIGHAN)) if len(fields) == 2 else MALFORMED


def _halves(line: str) -> list[str]:
    """A sentence may hold spaces too, but respelling keeps its length, so the middle one parts the two."""
    middle, is_odd = divmod(len(line), 2)
    return [line[:middle], line[middle + 1 :]] if is_odd and line[middle] == " " else line.split(" ")
