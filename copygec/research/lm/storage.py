"""Choosing between the two model formats."""

from pathlib import Path

from copygec.errors import InputError
from copygec.research.lm.archive import read_archive, write_archive
from copygec.research.lm.arpa_reader import parse_arpa
from copygec.research.lm.arpa_writer import write_arpa
from copygec.research.lm.model import Model
from copygec.research.lm.smoothing import Smoothing
from copygec.text.files import atomic_path, read_lines

_UNREADABLE = {
    (b"\x1f\x8b", b"BZh", b"\xfd7zXZ"): "is compressed; unpack it first",
    (b"mmap lm ",): "is in KenLM's binary format; give the ARPA file that it was built from",
}


def save(model: Model, path: str | Path) -> None:
    """Write a trained model: as ARPA if the name ends in .arpa."""
    smoothing = model.estimator
    if not isinstance(smoothing, Smoothing):
        raise TypeError("a model read from ARPA has no counts to save")
    try:
        with atomic_path(path) as temporary:
            if Path(path).suffix.lower() == ".arpa":
                with temporary.open("w", encoding="utf-8", newline="\n") as text:
                    write_arpa(model, smoothing, text)
            else:
                with temporary.open("wb") as file:
                    write_archive(model, smoothing, file)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None


def load(path: str | Path) -> Model:
    """Read either format, whatever the file's name."""
    try:
        with Path(path).open("rb") as file:
            if not file.seekable():
                raise InputError("is a pipe, but a model must be a file", path)
            head = file.read(8)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None
    if head.startswith(b"PK\x03\x04"):
        return read_archive(path)
    for signatures, cause in _UNREADABLE.items():
        if head.startswith(signatures):
            raise InputError(cause, path)
    return parse_arpa(read_lines(path), path)
