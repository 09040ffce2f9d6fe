"""A Wikipedia extract as JSON lines, each with an article's `text` and perhaps its `title`."""

import json
from collections.abc import Iterator

from data_prep.readers.published import File, published_lines, unless_damaged
from data_prep.records import MALFORMED, Damaged, Record

_SENTENCE_MARKS = frozenset("。！？")


def read_wiki(path: File) -> Iterator[Record | Damaged]:
    """One record for each paragraph. Titles, headings and lists hold no sentence, and are passed over."""
    for line in published_lines(path):
        try:
            paragraphs = json.loads(line)["text"].split("\n")
        except (ValueError, KeyError, TypeError, AttributeError):
            yield MALFORMED
            continue
        for paragraph in paragraphs:
            if not _SENTENCE_MARKS.isdisjoint(paragraph):
                yield unless_damaged(Record(paragraph, (), path.stem))
