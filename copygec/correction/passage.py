"""One line of a user's text: what the model is shown of it, and the way back for the model's edits."""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from copygec.text.edits import Edit, Hint, make_edit
from copygec.text.script import han_only, lines_with_script
from copygec.text.sentences import sentence_ends, split_sentences
from copygec.text.traditional import NormalisedText

LONGEST_PIECE = 120
# A longer sentence is cut, and each part is shown with this much of its neighbours, which it may not edit.
_MARGIN = 12


class Piece(NamedTuple):
    text: str
    start: int  # In the line without its whitespace.
    own: range  # The places in `text`, between its characters and at its ends, where an edit may start.


class Passage:
    def __init__(self, line: str, offset: int, is_traditional: bool) -> None:
        """`offset` is where the line starts in the whole text."""
        self._line = line
        self._offset = offset
        self._places = [i for i, character in enumerate(line) if not character.isspace()]
        self._text = NormalisedText("".join(line[i] for i in self._places), is_traditional)
        self.pieces = list(_pieces(self._text.normal))

    def place(self, piece: Piece, edit: Edit, readable: Container[str]) -> Edit | None:
        """An edit of a piece as an edit of the whole text, or None where the model couldn't judge."""
        if edit.start not in piece.own or edit.end > piece.own.stop:
            return None
        if any(c not in readable and c not in edit.replacement for c in edit.original):
            return None
        edit = replace(edit, start=edit.start + piece.start, end=edit.end + piece.start)
        edit = self._text.restore(edit)
        if edit.start < edit.end:
            start, end = self._places[edit.start], self._places[edit.end - 1] + 1
        elif edit.start > piece.start:
            start = end = self._places[edit.start - 1] + 1
        else:
            start = end = self._places[edit.start]
        return replace(
            edit, start=self._offset + start, end=self._offset + end, original=self._line[start:end]
        )

    def place_hint(self, piece: Piece, hint: Hint, readable: Container[str]) -> Hint | None:
        """The same for a hint."""
        span = self.place(piece, make_edit(piece.text, hint.start, hint.end, ""), readable)
        guess = hint.guess and self.place(piece, hint.guess, readable)
        return Hint(span.start, span.end, span.original, hint.confidence, guess) if span else None


def _pieces(text: str) -> Iterator[Piece]:
    for start, end in pairwise([0, *sentence_ends(text)]):
        sentence = text[start:end]
        parts = (
            [sentence]
            if len(sentence) <= LONGEST_PIECE
            else split_sentences(sentence, LONGEST_PIECE - 2 * _MARGIN)
        )
        done = 0
        for part in parts:
            first, stop = max(0, done - _MARGIN), done + len(part)
            if han_only(part):
                own = range(done - first, stop - first + (stop == len(sentence)))
                yield Piece(sentence[first : stop + _MARGIN], start + first, own)
            done = stop


def passages(text: str, script: str = "auto") -> Iterator[Passage]:
    """A tab ends a sentence too, since it parts an id or a cell from its neighbour."""
    for offset, line, is_traditional in lines_with_script(text, script):
        for cell in line.split("\t"):
            yield Passage(cell, offset, is_traditional)
            offset += len(cell) + 1
