"""Reading users' text files, and writing files whole or not at all."""

import codecs
import io
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from copygec.errors import InputError
from copygec.text.edits import Edit, apply_edits

STDIN = "-"
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950"]
_LINE_END = re.compile(r"\r\n?|\n")
_NOT_VALID = "not valid {} text; save it as UTF-8, or name its encoding with --encoding"


@dataclass(frozen=True)
class TextFile:
    """A file's text, without its byte-order mark, and what it takes to write it back as it was saved."""

    name: str
    text: str
    data: bytes
    encoding: str = "utf-8"  # One that writes no mark of its own.
    mark: bytes = b""
    first_line: int = 1  # A pipe comes as many short files.

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file's bytes with edits of `text` made. The rest is copied, as Big5 has two codes for 十."""
        edits = list(edits)
        parts = [self.mark]
        done, position = 0, len(self.mark)
        for edit in edits:
            end = position + len(self.text[done : edit.start].encode(self.encoding))
            try:
                parts += self.data[position:end], edit.replacement.encode(self.encoding)
            except UnicodeError:
                cause = f"{self.encoding} can't hold the correction “{edit.replacement}”; save it as UTF-8"
                raise InputError(cause, self.name, _line_after(self.text[: edit.start])) from None
            done, position = edit.end, end + len(edit.original.encode(self.encoding))
        data = b"".join(parts) + self.data[position:]
        if data[len(self.mark) :].decode(self.encoding, "replace") != apply_edits(self.text, edits):
            raise InputError(f"edits can't be written back in {self.encoding}; save it as UTF-8", self.name)
        return data


def read_text(path: str | Path, encoding: str | None = None) -> TextFile:
    """A whole file, or all of standard input for "-". The encoding is found as `read_lines` finds it."""
    name = _name(path)
    with _reading(name, encoding):
        data = sys.stdin.buffer.read() if path == STDIN else Path(path).read_bytes()
        encoding = codecs.lookup(encoding or (path != STDIN and _detect(data)) or "utf-8").name
        if encoding in ("utf-16", "utf-32"):
            encoding += "-be" if data.startswith("\ufeff".encode(f"{encoding}-be")) else "-le"
        encoding = encoding.removesuffix("-sig")
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            line = _line_after(data[: error.start].decode(encoding, "replace"))
            raise InputError(_NOT_VALID.format(encoding), name, line) from None
    mark = "\ufeff".encode(encoding) if text.startswith("\ufeff") else b""
    return TextFile(str(path), text.removeprefix("\ufeff"), data, encoding, mark)


def read_lines(path: str | Path, encoding: str | None = None, *, keep_ends: bool = False) -> Iterator[str]:
    """The lines of a file, or of standard input for "-", without a byte-order mark.

    A file's encoding is detected unless it is given; a pipe is UTF-8. Only LF, CRLF and CR end a line.
    """
    name = _name(path)
    with _reading(name, encoding):
        if path == STDIN:
            # Unbuffered, since a thread that waits on the buffer holds its lock, and Python then can't exit.
            stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        else:
            data = Path(path).read_bytes()
            stream = io.BytesIO(data)
            encoding = encoding or _detect(data)
        encoding = encoding or "utf-8"
        # Bad bytes become lone surrogates, so that the fault is reported on its own line.
        text = io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")
    number = 1
    try:
        for line in text:
            line.encode()
            if number == 1:
                line = line.removeprefix("\ufeff")
            if line:
                yield line if keep_ends else line.rstrip("\r\n")
            number += 1
    except UnicodeError:
        raise InputError(_NOT_VALID.format(encoding), name, number) from None
    finally:
        if not text.closed:
            text.detach()


def line_starts(text: str) -> list[int]:
    """Where each line starts, and then the length of the text."""
    starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
    return starts if starts[-1] == len(text) else [*starts, len(text)]


def _line_after(text: str) -> int:
    return len(_LINE_END.findall(text)) + 1


def _name(path: str | Path) -> str | Path:
    return "standard input" if path == STDIN else path


@contextmanager
def _reading(name: str | Path, encoding: str | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(error.strerror or str(error), name) from None
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None


def _detect(data: bytes) -> str | None:
    # The library takes dense punctuation for a sign of mojibake, and Chinese sentences are full of it.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)  # Else the likeliest.
    return match.encoding if match else None


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` when the block ends without an error."""
    final = Path(path).resolve()
    if final.is_dir():
        raise InputError("Is a directory", path)
    if final.exists() and not final.is_file():  # A device or a pipe must not be replaced.
        yield Path(path)
        return
    # Not named after the file, whose own name may be as long as a name can be.
    temporary = final.with_name(f".copygec-{secrets.token_hex(8)}.tmp")
    try:
        temporary.touch(0o600 if final.exists() else 0o666)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None
    try:
        yield temporary
        if final.exists():
            with suppress(OSError, AttributeError):  # Only a member may give a group, and Windows has none.
                os.chown(temporary, -1, final.stat().st_gid)
            shutil.copymode(final, temporary)
        temporary.replace(final)
    finally:
        temporary.unlink(missing_ok=True)
