"""CGED 2014 and 2015: clauses of TOCFL essays, each with one error corrected."""

import re
from collections.abc import Iterator
from pathlib import Path

from data_prep.readers.published import published_blocks, unless_damaged
from data_prep.records import CGED_TOCFL, MALFORMED, Damaged, Record

_SENTENCE = re.compile(r'<SENTENCE id="([^"]*)">([^<]*)(</SENTENCE>)?')
_MISTAKE = re.compile(
    r'<MISTAKE(?: id="([^"]*)")?[^>]*>\s*<TYPE>[^<]*</TYPE>\s*<CORRECTION>([^<]*)</CORRECTION>'
)


def read_cged_sgml(path: Path) -> Iterator[Record | Damaged]:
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
