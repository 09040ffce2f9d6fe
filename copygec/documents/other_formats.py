"""The formats that people write in and copygec can't read, and what to save each as."""

from pathlib import Path

from copygec.errors import InputError

_SAVE = "open it and save it as a Word document (.docx)"
_ADVICE = {
    ".doc": f"an old Word file (.doc), or one with a password; {_SAVE}, with no password",
    ".wps": f"a WPS file (.wps); {_SAVE}",
    ".odt": f"an OpenDocument file (.odt); {_SAVE}",
    ".rtf": f"a Rich Text file (.rtf); {_SAVE}",
    ".pages": "a Pages file (.pages); open it and export it as a Word document (.docx)",
    ".pdf": "a PDF file; save the document that it was made from as .docx, or its text as .txt",
}
_OPENINGS = {b"\xd0\xcf\x11\xe0": ".doc", b"{\\rtf": ".rtf", b"%PDF-": ".pdf"}
# An OpenDocument file is a zip whose first member, which is never compressed, names its type.
_OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis.opendocument.text"
_OPENING_BYTES = 100

OTHER_SUFFIXES = frozenset(_ADVICE)


def refuse_other_file(path: str | Path) -> None:
    if Path(path).is_file():  # What is read from a pipe is gone.
        with Path(path).open("rb") as file:
            refuse_other_formats(file.read(_OPENING_BYTES), path)


def refuse_other_formats(data: bytes, name: str | Path) -> None:
    """Raise an `InputError` if the file's name or first bytes show such a format."""
    suffixes = [Path(name).suffix.lower()]
    suffixes += [suffix for opening, suffix in _OPENINGS.items() if data.startswith(opening)]
    suffixes += [".odt"] if data.startswith(_OPEN_DOCUMENT, 30) else []
    for suffix in suffixes:
        if suffix in _ADVICE:
            raise InputError(f"not read, since it is {_ADVICE[suffix]}", name)
