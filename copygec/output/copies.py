"""A whole copy of one document, in its own format or in one of `--format`'s."""

from collections.abc import Sequence
from pathlib import Path

from copygec.correction.record import Correction
from copygec.documents.correcting import corrected_lines
from copygec.documents.document import Document, Reading, Showing
from copygec.documents.formats import format_of, suffix_of
from copygec.output.formats import render


def is_own_form(kind: type[Document], form: str | None) -> bool:
    """Whether a form asks for nothing but the document's own format, as None does."""
    return form is None or (form == "docx" and issubclass(kind, format_of("a.docx")))


def copy_of(
    document: Document, corrections: Sequence[Correction], form: str | None, title: str, showing: Showing
) -> bytes:
    if form is None or is_own_form(type(document), form):
        return document.to_bytes(corrections, showing)
    lines = corrected_lines(document, corrections)
    if form == "docx":
        from copygec.documents.word import word_from_lines

        return word_from_lines(lines, document.name, showing)
    return "".join(render(lines, form, title, showing)).encode(errors="replace")


def copy_suffix(path: str | Path, form: str | None, reading: Reading) -> str:
    """A Word file with macros keeps its suffix, since Word refuses it under another."""
    kind = format_of(path, reading)
    if form is None or (form == "text" and kind.is_text):
        return Path(path).suffix if kind.is_text else reading.suffix or Path(path).suffix
    return suffix_of(path, reading) if is_own_form(kind, form) else ".txt" if form == "text" else f".{form}"
