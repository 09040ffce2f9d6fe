"""Correct text from corpora that were made for other tasks. Only whole, plain sentences are taken."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from copygec.text.script import han_only
from copygec.text.sentences import split_sentences
from data_prep.readers.converted import widened
from data_prep.readers.published import File, published_json, published_lines, unless_damaged
from data_prep.records import LONGEST, MALFORMED, Damaged, Record

_SPEAKER = re.compile(r"^\w{1,3}[：:]")
_BLANK = re.compile(r"\[BLANK(\d+)\]")
_NARROWER = {
    code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code).isalnum() or chr(code) in "％．"
}
_WHOLE = re.compile(r"[\w“‘「《（].{3,}[。？！][”’」）]?")
_DEBRIS = re.compile(r"[（(《“]\s*[)）》”]|[，、]\s*[，、。）]|（[，；]|[_<>{}\[\]|\\=*#]")
_BRACKETS = ("“", "”"), ("「", "」"), ("（", "）"), ("《", "》")
_LEAST_HAN = 0.6


def _sentences(path: File, paragraphs: Iterator[str]) -> Iterator[Record | Damaged]:
    for paragraph in paragraphs:
        text = widened(paragraph.translate(_NARROWER))
        for sentence in map(str.strip, split_sentences(text, len(text) + 1)):
            if _is_plain(sentence):
                yield unless_damaged(Record(sentence, (), path.stem))


def _is_plain(sentence: str) -> bool:
    """Headings, formulae, the remains of markup and parts of a quotation would teach false punctuation."""
    solid = sentence.replace(" ", "")
    return (
        len(solid) <= LONGEST
        and bool(_WHOLE.fullmatch(solid))
        and not _DEBRIS.search(solid)
        and len(han_only(solid)) >= _LEAST_HAN * len(solid)
        and all(solid.count(opener) == solid.count(closer) for opener, closer in _BRACKETS)
    )


def _json_reader(paragraphs: Callable[[Any], Iterator[str]]) -> Callable[[File], Iterator[Record | Damaged]]:
    def read(path: File) -> Iterator[Record | Damaged]:
        for entry in published_json(path):
            try:
                yield from _sentences(path, paragraphs(entry))
            except (LookupError, TypeError, AttributeError):
                yield MALFORMED

    return read


@_json_reader
def read_c3(entry: Any) -> Iterator[str]:
    """A passage or a dialogue comes first, and its questions after."""
    return (_SPEAKER.sub("", turn) if len(entry[0]) > 1 else turn for turn in entry[0])


@_json_reader
def read_kdconv(entry: Any) -> Iterator[str]:
    return (turn["message"] for turn in entry["messages"])


@_json_reader
def read_ocnli(entry: Any) -> Iterator[str]:
    """The second sentences were written by hand. The first include transcripts of speech."""
    yield entry["sentence2"]


@_json_reader
def read_squad(entry: Any) -> Iterator[str]:
    return (paragraph["context"] for article in entry["data"] for paragraph in article["paragraphs"])


@_json_reader
def read_cloze(entry: Any) -> Iterator[str]:
    """CMRC2019's stories, with their gaps filled in where the answers are given."""
    for story in entry["data"]:
        fills = [story["choices"][answer] for answer in story["answers"]]
        pieces = _BLANK.split(story["context"]) if fills else [story["context"]]
        pieces[1::2] = (fills[int(number) - 1] for number in pieces[1::2])
        yield "".join(pieces)


@_json_reader
def read_articles(entry: Any) -> Iterator[str]:
    yield entry["text"]


def read_conllu(path: File) -> Iterator[Record | Damaged]:
    lines = (line for line in published_lines(path) if line.startswith("# text = "))
    return _sentences(path, (line.removeprefix("# text = ") for line in lines))


def read_last_column(path: File) -> Iterator[Record | Damaged]:
    """Tatoeba's id, language and sentence, or lines of text alone."""
    return _sentences(path, (line.rpartition("\t")[2] for line in published_lines(path)))
