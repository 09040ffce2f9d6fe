"""The protocol's `text` and `data` parameters: prose, perhaps among markup that the client has marked out."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from copygec.documents.document import Document, Part, Spot
from copygec.documents.plain import PlainText
from copygec.documents.prose import Prose, Run
from copygec.documents.text_document import TextDocument
from copygec.server.limits import check_length
from copygec.server.refusal import Refusal
from copygec.text.edits import Edit, Hint
from copygec.text.files import TextFile

_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_OR_BREAK = re.compile(r"(?P<line>[^\r\n]+)|[\r\n]+")


class Piece(NamedTuple):
    written: str
    shown: str  # For markup, what it is to be read as: usually nothing.
    is_markup: bool = False


class AnnotatedText(TextDocument):
    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces
        super().__init__(_as_file("".join(piece.written for piece in pieces)))

    def find_prose(self) -> Iterable[Prose]:
        return [Prose(self.source, self._runs())]

    def place(self, index: int, edit: Edit) -> Sequence[Part]:
        """A match is one span, so an edit on both sides of some markup has no place."""
        parts = super().place(index, edit)
        return parts if len(parts) == 1 else []

    def place_hint(self, index: int, hint: Hint) -> Sequence[Spot]:
        spots = super().place_hint(index, hint)
        return spots if len(spots) == 1 else []

    def _runs(self) -> Iterator[Run | str]:
        start = 0
        for piece in self._pieces:
            if piece.is_markup:
                yield piece.shown
            else:
                for found in _LINE_OR_BREAK.finditer(piece.written):
                    yield Run(start + found.start(), start + found.end()) if found["line"] else found[0]
            start += len(piece.written)


def plain_text(text: str) -> Document:
    """It is read as a .txt file would be, so wrapped lines are joined."""
    return PlainText(_as_file(text))


def to_document(pieces: Sequence[Piece]) -> Document:
    if any(piece.is_markup for piece in pieces):
        return AnnotatedText(pieces)
    return plain_text("".join(piece.written for piece in pieces))


def read_pieces(form: Mapping[str, str]) -> list[Piece]:
    if ("text" in form) == ("data" in form):
        raise Refusal("give either 'text' or 'data', as a URL-encoded form or query")
    pieces = [Piece(form["text"], form["text"])] if "text" in form else _pieces(form["data"])
    check_length(sum(len(piece.shown) for piece in pieces))
    return pieces


def _as_file(text: str) -> TextFile:
    return TextFile("the text", text, text.encode())


def _pieces(data: str) -> list[Piece]:
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal("'data' is not valid JSON") from None
    if not isinstance(parsed, dict) or (parsed.get("text") is None) == (parsed.get("annotation") is None):
        raise Refusal("'data' must be an object with either 'text' or 'annotation'")
    if parsed.get("text") is not None:
        return [_piece({"text": parsed["text"]})]
    if not isinstance(parsed["annotation"], list):
        raise Refusal("'annotation' must be a list")
    return [_piece(item) for item in parsed["annotation"]]


def _piece(item: object) -> Piece:
    fields = item if isinstance(item, dict) else {}
    # Typed clients write null for the fields that they leave out.
    match fields.get("text"), fields.get("markup"), fields.get("interpretAs"):
        case str(text), None, None:
            piece = Piece(text, text)
        case None, str(markup), (str() | None) as shown:
            piece = Piece(markup, shown or "", is_markup=True)
        case _:
            raise Refusal(
                "each part of 'data' needs a string: 'text', or 'markup' with an optional 'interpretAs'"
            )
    if _SURROGATE.search(piece.written + piece.shown):
        raise Refusal("'data' holds half of a surrogate pair, which is not a character")
    return piece
