"""Users' own files, in any encoding. A fault in one stops the run."""

from collections.abc import Iterator
from pathlib import Path

from copygec.errors import InputError
from copygec.scoring import m2
from copygec.text import table
from copygec.training import prepared
from data_prep.records import Record


def read_pairs(path: Path, encoding: str | None) -> Iterator[Record]:
    return (Record(pair.source, pair.references, path.stem) for pair in table.read_pairs(path, encoding))


def read_text(path: Path, encoding: str | None) -> Iterator[Record]:
    """Any number of sentences on a line."""
    for line, text, _ in prepared.read_sentences(path, encoding):
        if text.startswith('{"'):
            raise InputError(
                "this is JSON, not plain text; name a Wikipedia extract as wiki:PATH", path, line
            )
        yield Record(text, (), path.stem)


def read_m2(path: Path, encoding: str | None) -> Iterator[Record]:
    """Only the sources, as of NLPCC2018's gold standard."""
    return (Record("".join(sentence.tokens), (), path.stem) for sentence in m2.read_m2(path, encoding))
