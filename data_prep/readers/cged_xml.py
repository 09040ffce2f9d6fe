"""CGED from 2016 on: a TEXT element, then its CORRECTION."""

import re
from collections.abc import Iterator
from pathlib import Path

from data_prep.readers.published import published_blocks, unless_damaged
from data_prep.records import CGED_HSK, CGED_TOCFL, MALFORMED, Damaged, Record

_RECORD = re.compile(r"<TEXT([^>]*)>(.*?)</TEXT>\s*<CORRECTION>(.*?)</CORRECTION>", re.DOTALL)
_TOCFL_ID = re.compile(r'id="[ABC][12]-')
# The 2021 file has records with no DOC around them, or CJX in its place, so a record starts at its TEXT.
_OPENERS = "<TEXT", "<DOC><TEXT"
_REPEATED = Damaged("listed twice")


def read_cged_xml(path: Path) -> Iterator[Record | Damaged]:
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
