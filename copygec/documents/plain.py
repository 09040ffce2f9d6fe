"""Plain text. If it is wrapped, as mail and text from a PDF are, a paragraph is read as one line."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from copygec.documents.prose import Prose, ProseBuilder, Run
from copygec.documents.text_document import TextDocument
from copygec.text.script import han_only

_QUOTATION = re.compile(r"(?:[ \t]*>)*")
_ITEM = re.compile(
    r"[-*+•●■◆]\s|[•●■◆①-⑳]|\d{1,3}(?:[.)](?!\d)|、)|[（(](?:\d{1,3}|[一二三四五六七八九十]+)[）)]"
    r"|[一二三四五六七八九十]+、"
)
_CLOSERS = "”’」』）)》】\"'"
_FINAL_MARKS = tuple("。｡！？!?….：:")
_MARK = re.compile("[，。；！？、,]")
_FULL = 0.75  # A line this much of the usual width may have been broken for lack of room.
_NARROWEST_BARE = 40  # In columns. A narrower line with no mark in it is taken for a title or a list's row.


class _Row(NamedTuple):
    start: int  # Of `text`, which lacks the line's quotation marks and the spaces at both ends.
    text: str
    depth: int  # Of quotation, as in mail.
    indent: int
    width: int

    @property
    def is_open(self) -> bool:
        """It stops in the middle of a sentence."""
        return not self.text.rstrip(_CLOSERS).endswith(_FINAL_MARKS)


class PlainText(TextDocument):
    def find_prose(self) -> Iterator[Prose]:
        rows = [] if self.reading.wrapped is False else [self._row_at(*span) for span in self.line_spans()]
        joins = _joins(rows, bool(self.reading.wrapped))
        builder = ProseBuilder(self.source)
        for i, (start, end) in enumerate(self.line_spans()):
            if i in joins or i - 1 in joins:
                builder.wrap()
                builder.text(rows[i].start, rows[i].start + len(rows[i].text))
                if i not in joins:
                    yield builder.finish()
            else:
                yield Prose(self.source, [Run(start, end)])

    def _row_at(self, start: int, end: int) -> _Row:
        line = self.source[start:end].rstrip()
        quotation = _QUOTATION.match(line)[0]  # type: ignore[index]
        text = line[len(quotation) :].lstrip()
        lead = len(line) - len(text)
        return _Row(start + lead, text, quotation.count(">"), _width(line[:lead]), _width(line))


def _joins(rows: list[_Row], is_wrapped: bool) -> set[int]:
    """The rows that run on into the next. Unless the user says it is wrapped, the text must show it."""
    possible = [i for i, (row, following) in enumerate(pairwise(rows)) if _can_follow(row, following)]
    if is_wrapped or not possible:
        return set(possible)
    return _by_stops(rows, possible) or _by_margin(rows, possible)


def _by_stops(rows: list[_Row], possible: list[int]) -> set[int]:
    """Wrapping leaves most of the longest lines in mid-sentence. A sentence or a paragraph a line doesn't."""
    widths = sorted(row.width for row in rows if han_only(row.text))
    full = {i for i in possible if widths and rows[i].width >= _FULL * widths[len(widths) * 9 // 10]}
    broken = [i for i in full if rows[i].is_open and _is_running_text(rows, i) and _has_stop_near(rows, i)]
    if not broken or 2 * len(broken) < len(full):
        return set()
    return full | {i for i in possible if rows[i].is_open and _MARK.search(rows[i].text)}


def _by_margin(rows: list[_Row], possible: list[int]) -> set[int]:
    """Where full stops or long lines are few, several open lines that end at one margin show the wrapping."""
    lengths = [len(row.text) if han_only(row.text) else 0 for row in rows]
    margin = max(lengths)
    broken = [i for i in possible if lengths[i] == margin and rows[i].is_open and _is_running_text(rows, i)]
    # The longest lines of unwrapped text can be equal by chance, but then others are nearly as long.
    nearly = sum(_FULL * margin <= length < margin for length in lengths)
    if len(broken) < 2 or 2 * len(broken) < nearly:
        return set()
    return {i for i in possible if lengths[i] >= margin - 1}


def _can_follow(row: _Row, following: _Row) -> bool:
    if not row.text or not following.text or row.depth != following.depth or _ITEM.match(following.text):
        return False
    if "\t" in row.text or "\t" in following.text:  # A table.
        return False
    return following.indent <= row.indent or bool(_ITEM.match(row.text))


def _is_running_text(rows: list[_Row], i: int) -> bool:
    return rows[i].width >= _NARROWEST_BARE or any(_MARK.search(row.text[:-1]) for row in _near(rows, i))


def _has_stop_near(rows: list[_Row], i: int) -> bool:
    """Sentences are ending here, as they aren't in a list of sentences without their full stops."""
    return any("。" in row.text or not row.is_open for row in _near(rows, i))


def _near(rows: list[_Row], i: int) -> list[_Row]:
    return [row for row in rows[max(0, i - 2) : i + 6] if row.text]


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(c) in "WFA" for c in text)
