"""The table of formats, by suffix. A file with any other suffix is plain text."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from copygec.documents.document import Document, Reading
from copygec.documents.other_formats import refuse_other_file
from copygec.documents.text_document import TextDocument
from copygec.text.files import STDIN, read_text

# A module of this package and a class in it, imported on first use.
FORMATS = {
    ".txt": "plain.PlainText",
    ".md": "markdown.Markdown",
    ".markdown": "markdown.Markdown",
    ".srt": "subtitles.Subtitles",
    ".vtt": "subtitles.Subtitles",
    ".docx": "word.WordDocument",
    ".docm": "word.WordDocument",
}


def format_of(path: str | Path) -> type[Document]:
    module, name = FORMATS.get(Path(path).suffix.lower(), FORMATS[".txt"]).split(".")
    kind: type[Document] = getattr(import_module(f"copygec.documents.{module}"), name)
    return kind


def is_text(path: str | Path) -> bool:
    return issubclass(format_of(path), TextDocument)


def open_document(path: str | Path, reading: Reading | None = None) -> Document:
    """A text format is given the file's text, and any other its bytes and its name."""
    reading = reading or Reading()
    if path == STDIN and not reading.stdin_name:
        reading = reading._replace(wrapped=bool(reading.wrapped))
    name = str(reading.stdin_name or path if path == STDIN else path)
    kind = format_of(name)
    if issubclass(kind, TextDocument):
        refuse_other_file(path)
        return kind(replace(read_text(path, reading.encoding), name=name), reading)
    return kind(Path(path).read_bytes(), path)  # type: ignore[call-arg]
