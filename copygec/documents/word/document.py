"""A Word file: its paragraphs, and a copy of it with edits as tracked changes."""

from collections.abc import Sequence
from pathlib import Path

from copygec.correction.record import Correction
from copygec.documents.document import Document, Part
from copygec.documents.other_formats import refuse_other_formats
from copygec.documents.word.comments import add_comment, comments_part
from copygec.documents.word.markup import Element, W
from copygec.documents.word.package import Package
from copygec.documents.word.paragraph import Paragraph
from copygec.documents.word.reading import Reading
from copygec.documents.word.tracked_changes import Reviewer, own_run, track
from copygec.errors import InputError
from copygec.grammar.explaining import explain
from copygec.text.edits import Edit

WORD_SUFFIXES = (".docx", ".docm")

_Comment = tuple[str, Element, Element]  # Its text, and the first and last element under it.


class WordDocument(Document):
    """Each of `texts` is a paragraph. `left_out` gathers the edits that `place` has turned down."""

    def __init__(self, data: bytes, name: str | Path) -> None:
        refuse_other_formats(data, name)
        self._data, self.name = data, str(name)
        reading = Reading(Package(data, self.name))
        self._unmarked = [reading]  # Marking changes the XML, so only the first copy can start from this.
        self._paragraphs = reading.paragraphs
        self.texts = [paragraph.text for paragraph in reading.paragraphs]
        self.unread = reading.unread
        self.left_out: set[tuple[int, Edit]] = set()
        if self.unread and not any(text.strip("\ufffc \t\v") for text in self.texts):
            raise InputError("; ".join(self.unread), name)

    def allows(self, index: int, edit: Edit) -> bool:
        """Whether an edit to `texts[index]` can be tracked."""
        return edit.original != edit.replacement and bool(self._paragraphs[index].under(edit))

    def place(self, index: int, edit: Edit) -> Sequence[Part]:
        if self.allows(index, edit):
            return super().place(index, edit)
        self.left_out.add((index, edit))
        return []

    def to_bytes(self, corrections: Sequence[Correction], language: str = "zh") -> bytes:
        return self.tracked([correction.edits for correction in corrections], language)

    def tracked(self, edits: Sequence[Sequence[Edit]], language: str = "zh") -> bytes:
        """The file with each paragraph's edits as tracked changes, and their reasons as comments."""
        return self.commented(
            [
                [(edit, explain(text, edit).reason(language)) for edit in some]
                for text, some in zip(self.texts, edits, strict=True)
            ]
        )

    def commented(self, changes: Sequence[Sequence[tuple[Edit, str]]]) -> bytes:
        """The file with each paragraph's edits as tracked changes, each under the comment given with it.

        Edits that it doesn't allow are left out. With none, the file comes back as it was.
        """
        allowed = [[change for change in some if self.allows(i, change[0])] for i, some in enumerate(changes)]
        if not any(allowed):
            return self._data
        reading = self._unmarked.pop() if self._unmarked else Reading(Package(self._data, self.name))
        package = reading.package
        comments = comments_part(package, reading.main)
        reviewer = Reviewer([comments, *map(package.xml, reading.parts)])
        package.change(reading.main)  # It holds the comments' anchors.
        pending: list[_Comment] = []
        for paragraph, some in zip(reading.paragraphs, allowed, strict=True):
            if some:
                package.change(paragraph.part)
                pending += _track(paragraph, some, reviewer)
        for text, first, last in pending:
            if first.getparent().tag == f"{W}r":  # A text box or a note's mark, whose run takes the comment.
                first = last = own_run(first)
            add_comment(text, first, last, comments, reviewer)
        return package.to_bytes()


def _track(paragraph: Paragraph, changes: list[tuple[Edit, str]], reviewer: Reviewer) -> list[_Comment]:
    edits = [edit for edit, _ in changes]
    for twin in paragraph.twins:
        list(track(twin, [edit for edit in edits if twin.under(edit)], reviewer))
    comments = []
    for (edit, text), (first, last) in zip(changes, list(track(paragraph, edits, reviewer)), strict=True):
        stretches = paragraph.under(edit)
        barred = next((stretch for stretch in stretches if not stretch.takes_comments), None)
        if barred:
            first = last = barred.host
        if first is not None:
            comments.append((text, first, last))
    return comments
