"""Bringing records to the normal form, with no stray whitespace."""

import re

from copygec.text.normalisation import normal_form
from copygec.text.script import traditional_lead
from data_prep.records import TAIWANESE, Record

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff\ud800-\udfff]")
_SPACE = re.compile(r"\s+")
_NEEDLESS_SPACE = re.compile("(?<![!-~]) | (?![!-~])")


def normalise(record: Record) -> Record:
    """Both sides of a record are converted alike, so that conversion makes no edit."""
    texts = [_tidy(text) for text in (record.source, *record.references)]
    is_traditional = _is_traditional(record, "".join(texts))
    source, *references = (normal_form(text, is_traditional) for text in texts)
    return record._replace(source=source, references=tuple(references))


def normalise_dev(record: Record) -> Record:
    """A dev record is scored as it was written, unless it is Traditional."""
    if _is_traditional(record, record.source):
        return normalise(record)
    return on_one_line(record)


def on_one_line(record: Record) -> Record:
    source, *references = (_SPACE.sub(" ", text).strip() for text in (record.source, *record.references))
    return record._replace(source=source, references=tuple(references))


def _is_traditional(record: Record, text: str) -> bool:
    """A Simplified copy of a Taiwanese corpus still has Taiwan's 妳 and 著."""
    return record.corpus in TAIWANESE or traditional_lead(text) > 0


def _tidy(text: str) -> str:
    """Keep a space only between Latin words, which also undoes word segmentation."""
    if " " not in text and text.isprintable():
        return text
    return _NEEDLESS_SPACE.sub("", _SPACE.sub(" ", _INVISIBLE.sub("", text)))
