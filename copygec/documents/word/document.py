"""A Word file: its paragraphs, and a copy of it with tracked changes, highlights and comments."""

from collections.abc import Iterator, Sequence

from copygec.correction.record import Correction
from copygec.documents.correcting import corrected_lines
from copygec.documents.document import USUAL_SHOWING, Document, Part, Showing, Spot
from copygec.documents.other_formats import refuse_by_content
from copygec.documents.prose import STAND_IN
from copygec.documents.word.comments import add_comment, comments_part, has_reasons
from copygec.documents.word.line_breaks import BREAK, joins_lines, prose_of
from copygec.documents.word.marks import AUTHOR, Mark, marks_of
from copygec.documents.word.markup import W
from copygec.documents.word.package import Package
from copygec.documents.word.paragraph import Paragraph
from copygec.documents.word.reading import Reading
from copygec.documents.word.tracked_changes import Reviewer, has_hint, track
from copygec.errors import InputError, Message, joined
from copygec.text.edits import Edit, Hint

_ONLY_PICTURES = Message(
    "holds no text, only pictures; the writing in a photograph must be typed first",
    "里面没有文字，只有图片；照片里的字请先打出来",
)


class WordDocument(Document):
    """Each line is a paragraph. `paragraphs` has them as written, and `texts` as the corrector reads them."""

    tracks_changes = True
    why_left_out = Message(
        "in or next to fields, controls, hidden text or others' changes",
        "因为它们位于或紧挨着域、控件、隐藏的文字或别人的修订",
    )

    def __init__(self, data: bytes, name: str) -> None:
        refuse_by_content(data, name)
        super().__init__(data, name)
        reading = Reading(Package(data, name))
        self._unmarked = [reading]  # Marking changes the XML, so only the first copy can start from this.
        self._paragraphs = reading.paragraphs
        self.paragraphs = [paragraph.text for paragraph in reading.paragraphs]
        self._broken = {i: prose_of(text) for i, text in enumerate(self.paragraphs) if BREAK in text}
        self.texts = [self._broken[i].text if i in self._broken else x for i, x in enumerate(self.paragraphs)]
        self.unread = reading.unread
        has_text = any(text.replace(STAND_IN, "").strip() for text in self.texts)
        if not has_text and (self.unread or reading.has_pictures):
            raise InputError(joined(self.unread) or _ONLY_PICTURES, name)

    def has_our_answers(self) -> bool:
        reading = self._unmarked[0] if self._unmarked else Reading(Package(self.data, self.name))
        package = reading.package
        changes = (e for part in reading.parts for e in package.xml(part).iter(f"{W}ins", f"{W}del"))
        return any(e.get(f"{W}author") == AUTHOR for e in changes) or has_reasons(package, reading.main)

    def lines(self) -> Iterator[tuple[int, str, str]]:
        return ((number, text, "\n") for number, text in enumerate(self.paragraphs, 1))

    def allows(self, index: int, edit: Edit) -> bool:
        """Whether an edit to `paragraphs[index]` can be tracked."""
        return edit.original != edit.replacement and bool(self._paragraphs[index].under(edit.start, edit.end))

    def place(self, index: int, edit: Edit) -> Sequence[Part]:
        parts = next(self._broken[index].placings(edit), []) if index in self._broken else [edit]
        if any(joins_lines(self.paragraphs[index], part) for part in parts):
            return []
        if all(self.allows(index, part) for part in parts):
            return [Part(index + 1, part) for part in parts]
        self.left_out.add((index, edit))
        return []

    def place_hint(self, index: int, hint: Hint) -> Sequence[Spot]:
        pieces = self._broken[index].pieces(hint) if index in self._broken else [hint]
        is_open = all(self._paragraphs[index].under(piece.start, piece.end) for piece in pieces)
        return [Spot(index + 1, piece) for piece in pieces if is_open]

    def to_bytes(self, corrections: Sequence[Correction], showing: Showing = USUAL_SHOWING) -> bytes:
        return self.marked(marks_of(list(corrected_lines(self, corrections)), showing), showing.in_place)

    def commented(self, changes: Sequence[Sequence[tuple[Edit, str]]]) -> bytes:
        return self.marked(
            [[Mark(e.start, e.end, text, e.replacement) for e, text in some] for some in changes]
        )

    def marked(self, marks: Sequence[Sequence[Mark]], tracks_highlights: bool = False) -> bytes:
        """The file with each paragraph's marks. Changes must not overlap one another.

        Changes that it doesn't allow are left out. With no marks, the file comes back as it was. A highlight
        that is tracked can be rejected, but programs then draw it much as they draw a change.
        """
        allowed = [_allowed(*both) for both in zip(self._paragraphs, marks, strict=True)]
        if not any(allowed):
            return self.data
        reading = self._unmarked.pop() if self._unmarked else Reading(Package(self.data, self.name))
        package = reading.package
        comments = comments_part(package, reading.main)
        reviewer = Reviewer([comments, *map(package.xml, reading.parts)], tracks_highlights)
        package.change(reading.main)  # It holds the comments' anchors.
        anchored = []
        for paragraph, some in zip(reading.paragraphs, allowed, strict=True):
            if some:
                package.change(paragraph.part)
                for twin in paragraph.twins:
                    track(twin, _allowed(twin, some), reviewer)
                anchored += track(paragraph, some, reviewer)
        for mark, first, last in anchored:
            if first is None and mark.replacement is None and not mark.highlight:
                first = last = reading.paragraphs[0].anchor  # A remark on a header would else be lost.
            if first is not None and mark.comment:
                add_comment(mark, first, last, comments, reviewer)
        return package.to_bytes()


def _allowed(paragraph: Paragraph, marks: Sequence[Mark]) -> list[Mark]:
    def is_allowed(mark: Mark) -> bool:
        if mark.replacement is not None:
            return bool((mark.replacement or mark.start < mark.end) and paragraph.under(mark.start, mark.end))
        # A file that is corrected again, where it is, must not gather a comment on each run.
        return mark.highlight != "hint" or not has_hint(paragraph.overlapping(mark.start, mark.end))

    return list(filter(is_allowed, marks))
