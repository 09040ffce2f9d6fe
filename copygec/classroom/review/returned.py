"""What a marked copy holds when it comes back."""

import re
from dataclasses import dataclass
from hashlib import sha256

from lxml import etree

from copygec.documents.document import Document, Remark
from copygec.documents.document import Reading as Choices
from copygec.documents.formats import format_of
from copygec.documents.other_formats import refuse_by_content
from copygec.documents.word import WordDocument
from copygec.documents.word.marks import AUTHOR
from copygec.documents.word.markup import Element, W, switch
from copygec.documents.word.package import Package
from copygec.documents.word.reading import Reading

Span = tuple[int, int]

_ANCHORS = [W + tag for tag in ("commentRangeStart", "commentRangeEnd", "commentReference")]
# The reader passes over a comment's anchors, so each is spelled out between two of Unicode's noncharacters.
_ANCHOR = "\ufdd0{}\ufdd1"
_SPELLED_ANCHOR = re.compile(_ANCHOR.format("([^\ufdd0\ufdd1\n]*)"))


@dataclass(frozen=True)
class Returned:
    """Each text has a line for each paragraph."""

    final: str  # With the pending changes made.
    settled: str  # Without them.
    comments: tuple[Span, ...] = ()  # In `settled`.
    others_comments: tuple[Span, ...] = ()  # Those of them that aren't signed by copygec.
    remarks: tuple[str, ...] = ()  # What the comments say.
    authors: frozenset[str] = frozenset()  # Of the comments and the pending changes.
    others_remarks: tuple[Remark, ...] = ()  # What `others_comments` are on, and what they say.

    @property
    def gist(self) -> str:
        """A digest that stays the same when a word processor only saves the file again."""
        parts = self.final.split(), self.settled.split(), self.remarks
        # Sets, since LibreOffice writes a header once for each kind of page.
        whole = repr([sorted(set(part)) for part in parts]) + str(len(self.remarks))
        return sha256(whole.encode()).hexdigest()[:16]


def read_copy(data: bytes, name: str) -> Returned:
    refuse_by_content(data, name)
    kind = format_of(name)
    if issubclass(kind, WordDocument):
        return _read_word(data, name)
    return as_written(kind.open(data, name, Choices()))


def as_written(document: Document) -> Returned:
    """An essay read as its copy is, so that what the student struck out isn't put down to the teacher."""
    if isinstance(document, WordDocument):
        return _read_word(document.data, document.name)
    text = "\n".join(line for _, line, _ in document.lines())
    return Returned(text, text)


def _read_word(data: bytes, name: str) -> Returned:
    package = Package(data, name)
    reading = Reading(package)
    stories = [package.xml(part) for part in reading.parts]
    comments = [each for part in package.related(reading.main, "comments") for each in package.xml(part)]
    signed = [*comments, *(change for story in stories for change in story.iter(f"{W}ins", f"{W}del"))]
    authors = frozenset(element.get(f"{W}author", "") for element in signed)
    for story in stories:
        _drop_struck_text(story)
    final = _text(package)
    for story in stories:
        _undo_pending(story)
        _spell_anchors(story)
    settled, spans = _without_anchors(_text(package))
    remarks = tuple("".join("".join(comment.itertext(f"{W}t")).split()) for comment in comments)
    theirs = {each.get(f"{W}id"): _said(each) for each in comments if each.get(f"{W}author") != AUTHOR}
    others = {name: span for name, span in spans.items() if name in theirs}
    said = tuple(Remark(settled[start:end], theirs[name]) for name, (start, end) in others.items())
    return Returned(final, settled, tuple(spans.values()), tuple(others.values()), remarks, authors, said)


def _said(comment: Element) -> str:
    return "\n".join("".join(paragraph.itertext(f"{W}t")) for paragraph in comment.iter(f"{W}p")).strip()


def _text(package: Package) -> str:
    return "\n".join(paragraph.text for paragraph in Reading(package).paragraphs)


def _drop_struck_text(story: Element) -> None:
    """Teachers who don't track changes strike words through, as they would on paper."""
    for run in list(story.iter(f"{W}r")):
        if switch(run, f"{W}rPr/{W}strike") or switch(run, f"{W}rPr/{W}dstrike"):
            etree.strip_elements(run, f"{W}t")


def _undo_pending(story: Element) -> None:
    """Whoever signed them, since Word can be set to remove the authors' names when it saves."""
    for insertion in list(story.iter(f"{W}ins", f"{W}moveTo")):
        etree.strip_elements(insertion, f"{W}t", f"{W}delText")
    etree.strip_tags(story, f"{W}del", f"{W}moveFrom")
    for text in story.iter(f"{W}delText"):
        text.tag = f"{W}t"


def _spell_anchors(story: Element) -> None:
    for anchor in list(story.iter(*_ANCHORS)):
        anchor.tag, anchor.text = f"{W}t", _ANCHOR.format(anchor.get(f"{W}id"))


def _without_anchors(text: str) -> tuple[str, dict[str, Span]]:
    spans: dict[str, Span] = {}
    removed = 0
    for anchor in _SPELLED_ANCHOR.finditer(text):
        offset = anchor.start() - removed
        spans[anchor[1]] = spans.get(anchor[1], (offset,))[0], offset
        removed += len(anchor[0])
    return _SPELLED_ANCHOR.sub("", text), spans
