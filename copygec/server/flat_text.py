"""A document as one string, which is how clients count their offsets."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from copygec.documents.document import Document, Part
from copygec.text.edits import Edit, Hint, apply_edits, make_edit


class FlatText:
    def __init__(self, document: Document) -> None:
        self._document = document
        lines = [text + end for _, text, end in document.lines()]
        self.text = "".join(lines)
        self._starts = [0, *accumulate(map(len, lines[:-1]))]

    def place(self, index: int, edit: Edit) -> Edit | None:
        """An edit of the document's `texts[index]` as one edit of `text`, which keeps any break inside it."""
        parts = self._document.place(index, edit)
        if not parts:
            return None
        return join(self.text, [_shifted(part.edit, self._starts[part.line - 1]) for part in parts])

    def place_hint(self, index: int, hint: Hint) -> Hint | None:
        """The same for a hint."""
        spots = self._document.place_hint(index, hint)
        if not spots:
            return None
        start = self._starts[spots[0].line - 1] + spots[0].hint.start
        end = self._starts[spots[-1].line - 1] + spots[-1].hint.end
        return Hint(start, end, self.text[start:end], hint.confidence)

    def in_line(self, edit: Edit) -> Part:
        """An edit of `text` as an edit of the line that it starts in."""
        line = bisect_right(self._starts, edit.start)
        return Part(line, _shifted(edit, -self._starts[line - 1]))


def join(text: str, edits: Sequence[Edit], around: tuple[int, int] | None = None) -> Edit:
    """Edits of `text` as one, over the span `around` or else from the first to the last."""
    start, end = around or (edits[0].start, edits[-1].end)
    replacement = apply_edits(text[start:end], [_shifted(edit, -start) for edit in edits])
    return replace(make_edit(text, start, end, replacement), confidence=min(e.confidence for e in edits))


def _shifted(edit: Edit, by: int) -> Edit:
    return replace(edit, start=edit.start + by, end=edit.end + by)
