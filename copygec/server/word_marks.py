"""The page's marks, which count in the whole text, as the marks of a Word file's paragraphs."""

import json
import re
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, NonNegativeInt

from copygec.documents.word import Mark, WordDocument
from copygec.documents.word.marks import AUTHOR
from copygec.errors import Message
from copygec.server.flat_text import FlatText
from copygec.server.refusal import Refusal
from copygec.text.edits import Edit, classify, make_edit

# The end of a paragraph, a line break, a tab and a picture. A tracked change leaves them as they are.
_FIXED = re.compile("([\n\r\v\f\t\ufffc])")
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MISFIT = Message("the marks do not fit this file", "批改与这个文件的内容不符")


class SentMark(BaseModel):
    """As a `Mark`, in code points of the whole text."""

    start: NonNegativeInt
    end: NonNegativeInt
    comment: str = ""
    replacement: str | None = None
    highlight: Literal["hint", "place"] | None = None
    author: str = AUTHOR


class Download(BaseModel):
    """`marks` are in order."""

    text: str
    marks: list[SentMark]


def read_download(line: bytes) -> Download:
    try:
        return Download.model_validate(json.loads(line))
    except (ValueError, RecursionError):
        raise Refusal("the first line must be JSON, with a 'text' and its 'marks'") from None


def word_marks(sent: Download, document: WordDocument) -> tuple[list[list[Mark]], int]:
    """Each paragraph's marks, and how many changes can't be tracked. Each of those becomes a comment."""
    flat = FlatText(document)
    # Word has no place for some characters of a typed text, and a stand-in keeps their offsets.
    if _one_line(flat.text) not in (_one_line(sent.text), _one_line(sent.text + "\n")):
        raise Refusal(_MISFIT)
    marks: list[list[Mark]] = [[] for _ in document.paragraphs]
    done = untracked = 0
    for mark in sent.marks:
        if not mark.start <= mark.end <= len(sent.text) or mark.start >= len(flat.text):
            raise Refusal(_MISFIT)
        comment, author = _one_line(mark.comment), _one_line(mark.author)
        if mark.replacement is not None:
            if mark.start < done:
                raise Refusal(_MISFIT)
            done = mark.end
            edit = make_edit(flat.text, mark.start, mark.end, _for_xml(mark.replacement))
            parts = [flat.in_line(piece) for piece in _around_breaks(edit)]
            if parts and all(document.allows(line - 1, part) for line, part in parts):
                for line, part in parts:
                    marks[line - 1].append(
                        Mark(part.start, part.end, comment, part.replacement, None, author)
                    )
                    comment = ""
                continue
            untracked += 1
            comment = _one_line(f"{edit.original} → {edit.replacement} {comment}".strip())
        # A mark that crosses paragraphs stays in the first.
        line, span = flat.in_line(make_edit(flat.text, mark.start, mark.end, ""))
        end = min(span.end, len(document.paragraphs[line - 1]))
        marks[line - 1].append(Mark(span.start, end, comment, None, mark.highlight, author))
    return marks, untracked


def _around_breaks(edit: Edit) -> Iterator[Edit]:
    """The edit as pieces between its breaks. There are none if it adds, drops or moves a break."""
    old, new = _FIXED.split(edit.original), _FIXED.split(edit.replacement)
    if old[1::2] != new[1::2]:
        return
    start = edit.start
    for before, after in zip(old, new, strict=True):
        if before != after:
            yield Edit(start, start + len(before), before, after, classify(before, after))
        start += len(before)


def _for_xml(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def _one_line(text: str) -> str:
    return _FIXED.sub(" ", _for_xml(text))
