"""CGED's files, whose form changed from year to year."""

import re
from collections.abc import Iterator
from pathlib import Path

from copygec.text.files import read_lines
from data_prep.readers.published import File, published_blocks, unless_damaged
from data_prep.records import CGED_HSK, CGED_TOCFL, MALFORMED, Damaged, Record

_SENTENCE = re.compile(r'<SENTENCE id="([^"]*)">([^<]*)(</SENTENCE>)?')
_MISTAKE = re.compile(
    r'<MISTAKE(?: id="([^"]*)")?[^>]*>\s*<TYPE>[^<]*</TYPE>\s*<CORRECTION>([^<]*)</CORRECTION>'
)
_RECORD = re.compile(r"<TEXT([^>]*)>(.*?)</TEXT>\s*<CORRECTION>(.*?)</CORRECTION>", re.DOTALL)
_TOCFL_ID = re.compile(r'id="[ABC][12]-')
# The 2021 file has records with no DOC around them, or CJX in its place, so a record starts at its TEXT.
_OPENERS = "<TEXT", "<DOC><TEXT"
_REPEATED = Damaged("listed twice")


def read_cged_sgml(path: File) -> Iterator[Record | Damaged]:
    """2014 and 2015: clauses of TOCFL essays, each with one error corrected."""
    for block in published_blocks(path, "<ESSAY", "<DOC"):
        mistakes = _MISTAKE.findall(block)
        sentences = _SENTENCE.findall(block)
        names = [name for name, _, _ in sentences]
        for name, source, closed in sentences:
            # In 2014 an essay's mistakes name their sentences. In 2015 a block has just one sentence.
            references = tuple(text.strip() for owner, text in mistakes if owner in (name, ""))
            if references and closed and names.count(name) == 1:
                yield unless_damaged(Record(source.strip(), references, CGED_TOCFL))
            else:
                yield MALFORMED


def read_cged_xml(path: File) -> Iterator[Record | Damaged]:
    """From 2016 on: a TEXT element, then its CORRECTION."""
    seen = set()
    for block in published_blocks(path, *_OPENERS):
        match = _RECORD.search(block)
        if not match or not match[2].strip() or not match[3].strip():
            yield MALFORMED
        elif match[0] in seen:
            yield _REPEATED
        else:
            seen.add(match[0])
            corpus = CGED_TOCFL if _TOCFL_ID.search(match[1]) else CGED_HSK
            yield unless_damaged(Record(match[2].strip(), (match[3].strip(),), corpus))


def read_cged_input(path: Path, encoding: str | None) -> Iterator[Record]:
    """The inputs of the 2016 to 2018 test sets: an id, a tab and the text."""
    # Bad bytes are an error here: a test sentence dropped as damaged would not be kept out of training.
    for line in read_lines(path, encoding):
        if line.strip():
            yield Record(line.split("\t", 1)[-1], (), CGED_HSK)
