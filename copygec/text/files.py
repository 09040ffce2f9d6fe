"""Reading users' text files, and writing files whole or not at all."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from copygec.errors import InputError

STDIN = "-"
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950"]


def read_lines(path: str | Path, encoding: str | None = None, *, keep_ends: bool = False) -> Iterator[str]:
    """The lines of a file, or of standard input for "-", without a byte-order mark.

    A file's encoding is detected unless it is given; a pipe is UTF-8. Only LF, CRLF and CR end a line.
    """
    name = "standard input" if path == STDIN else path
    try:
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
    except OSError as error:
        raise InputError(error.strerror or str(error), name) from None
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None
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
        cause = f"not valid {encoding} text; save it as UTF-8, or name its encoding with --encoding"
        raise InputError(cause, name, number) from None
    finally:
        if not text.closed:
            text.detach()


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
    temporary = final.with_name(f".{final.name}.{os.getpid()}.tmp")
    try:
        temporary.touch(final.stat().st_mode if final.exists() else 0o666)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None
    try:
        yield temporary
        temporary.replace(final)
    finally:
        temporary.unlink(missing_ok=True)
