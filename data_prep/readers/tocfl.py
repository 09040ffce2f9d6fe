"""The TOCFL learner corpus: essays, with edits given as offsets into their paragraphs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from copygec.text.edits import Edit, apply_edits, make_edit
from copygec.text.sentences import sentence_ends
from data_prep.readers.published import REPLACEMENT, File, published_blocks, unless_damaged
from data_prep.records import BAD_BYTES, MALFORMED, TOCFL, Damaged, Record

_PARAGRAPH = re.compile(r"<P>\n?(.*?)\n?</P>", re.DOTALL)
_MISTAKE = re.compile(
    r'<MISTAKE paragraph="(\d+)" start_off="(\d+)" end_off="(\d+)">\s*'
    r"(?:<TYPE>([^<]*)</TYPE>)?\s*<CORRECTION>([^<]*)</CORRECTION>"
)
# Offsets in a span longer than this are typing slips, such as 147 for 47.
_LONGEST_SPAN = 30
_BAD_OFFSETS = Damaged("offsets out of range")
_OVERLAPPING = Damaged("edits overlap")

_Mistake = tuple[int, int, str, str]


def read_tocfl(path: File) -> Iterator[Record | Damaged]:
    """One record for each sentence, or for each run of sentences that an edit joins."""
    for essay in published_blocks(path, "<ESSAY"):
        paragraphs = _PARAGRAPH.findall(essay)
        found = _MISTAKE.findall(essay)
        mistakes: dict[int, list[_Mistake]] = defaultdict(list)
        for number, first, last, kind, correction in found:
            mistakes[int(number)].append((int(first), int(last), kind, correction.strip()))
        # A mistake with no place would leave its sentence looking correct.
        if len(found) != essay.count("<MISTAKE") or not all(1 <= n <= len(paragraphs) for n in mistakes):
            yield MALFORMED
            continue
        for number, paragraph in enumerate(paragraphs, 1):
            yield from _read_paragraph(paragraph, mistakes[number])


def _read_paragraph(text: str, mistakes: list[_Mistake]) -> Iterator[Record | Damaged]:
    # Bad bytes hide how many characters were there, and so shift every later offset.
    if REPLACEMENT in text:
        yield BAD_BYTES
        return
    # Some mistakes are listed twice.
    edits = sorted((_edit(text, *each) for each in dict.fromkeys(mistakes)), key=lambda e: (e.start, e.end))
    if "\n" in text or any(
        not 0 <= e.start <= e.end <= len(text) or e.end - e.start > _LONGEST_SPAN for e in edits
    ):
        yield _BAD_OFFSETS
        return
    start = 0
    for end in sentence_ends(text):
        if any(edit.start < end < edit.end for edit in edits):
            continue
        source = text[start:end]
        own = [
            make_edit(source, edit.start - start, edit.end - start, edit.replacement)
            for edit in edits
            if start <= edit.start < end or edit.start == end == len(text)
        ]
        if any(before.end > after.start for before, after in pairwise(own)):
            yield _OVERLAPPING
        else:
            yield unless_damaged(Record(source, (apply_edits(source, own),), TOCFL))
        start = end


def _edit(text: str, first: int, last: int, kind: str, correction: str) -> Edit:
    """Offsets count from 1 and include both ends. A missing word goes before its offset."""
    end = first - 1 if kind.startswith("M") else last
    return make_edit(text, first - 1, end, "" if correction == "null" else correction)
