"""The table of formats. This package alone looks at a document's suffix."""

from importlib import import_module
from pathlib import Path

from copygec.documents.document import USUAL_READING, Document, Reading
from copygec.documents.other_formats import refuse_by_content, refuse_by_name, refuse_code
from copygec.text.files import STDIN, read_bytes

# A class by its module, which is imported on first use. One that starts with a dot is in this package.
FORMATS = {
    ".txt": ".plain.PlainText",
    ".md": ".markdown.Markdown",
    ".markdown": ".markdown.Markdown",
    ".mdx": ".markdown.Mdx",
    ".qmd": ".markdown.Markdown",
    ".rmd": ".markdown.Markdown",
    ".srt": ".subtitles.Subtitles",
    ".vtt": ".subtitles.WebVtt",
    ".csv": ".tables.Csv",
    ".tsv": ".tables.Tsv",
    ".docx": ".word.WordDocument",
    ".docm": ".word.WordDocument",
}


def suffix_of(path: str | Path, reading: Reading = USUAL_READING) -> str:
    """The suffix that a file is read by."""
    return reading.suffix or Path(_name(path, reading)).suffix.lower()


def format_of(path: str | Path, reading: Reading = USUAL_READING) -> type[Document]:
    """A file whose suffix isn't in the table is plain text."""
    module, _, name = FORMATS.get(suffix_of(path, reading), FORMATS[".txt"]).rpartition(".")
    kind: type[Document] = getattr(import_module(module, __package__), name)
    return kind


def open_document(path: str | Path, reading: Reading = USUAL_READING) -> Document:
    """Open a file, or standard input for "-". One whose structure no format here reads is refused."""
    name = _name(path, reading)
    if not reading.suffix:
        refuse_by_name(name, is_listed=suffix_of(name) in FORMATS)
    if path == STDIN:
        reading = reading._replace(encoding=reading.encoding or "utf-8")
    data = read_bytes(path)
    refuse_by_content(data, name)
    if name != STDIN and suffix_of(path, reading) not in FORMATS:
        refuse_code(data, name)
    return format_of(path, reading).open(data, name, reading)


def _name(path: str | Path, reading: Reading) -> str:
    return reading.stdin_name or STDIN if path == STDIN else str(path)
