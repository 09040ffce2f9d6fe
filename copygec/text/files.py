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

from copygec.errors import InputError, Message
from copygec.text.edits import Edit, apply_edits

STDIN = "-"
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950"]
_LINE_END = re.compile(r"\r\n?|\n")
_READ_ONLY = Message("is read-only, so it is left as it is", "文件是只读的，所以没有改动")
_SAVED_AGAIN = Message(
    "was saved again while it was being corrected, so it is left as it is",
    "批改期间文件又被保存过，所以没有改动",
)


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
                cause = Message(
                    f"{self.encoding} can't hold the correction “{edit.replacement}”; save it as UTF-8",
                    f"{self.encoding} 编码存不下修改后的“{edit.replacement}”；请另存为 UTF-8",
                )
                raise InputError(cause, self.name, _line_after(self.text[: edit.start])) from None
            done, position = edit.end, end + len(edit.original.encode(self.encoding))
        data = b"".join(parts) + self.data[position:]
        if data[len(self.mark) :].decode(self.encoding, "replace") != apply_edits(self.text, edits):
            cause = Message(
                f"edits can't be written back in {self.encoding}; save it as UTF-8",
                f"修改无法用 {self.encoding} 编码写回；请另存为 UTF-8",
            )
            raise InputError(cause, self.name)
        return data


def read_bytes(path: str | Path) -> bytes:
    """A whole file, or all of standard input for "-"."""
    with _reading(_name(path)):
        return sys.stdin.buffer.read() if path == STDIN else Path(path).read_bytes()


def read_text(path: str | Path, encoding: str | None = None) -> TextFile:
    """A whole file, or all of standard input for "-". The encoding is found as `read_lines` finds it."""
    return decode(read_bytes(path), str(path), encoding or ("utf-8" if path == STDIN else None))


def decode(data: bytes, name: str, encoding: str | None = None) -> TextFile:
    """A file's bytes as text. The encoding is detected unless it is given."""
    with _reading(name, encoding):
        encoding = codecs.lookup(encoding or _detect(data) or "utf-8").name
        if encoding in ("utf-16", "utf-32"):
            encoding += "-be" if data.startswith("\ufeff".encode(f"{encoding}-be")) else "-le"
        encoding = encoding.removesuffix("-sig")
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            line = _line_after(data[: error.start].decode(encoding, "replace"))
            raise InputError(_not_valid(encoding), _name(name), line) from None
    mark = "\ufeff".encode(encoding) if text.startswith("\ufeff") else b""
    return TextFile(name, text.removeprefix("\ufeff"), data, encoding, mark)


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
        raise InputError(_not_valid(encoding), name, number) from None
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


def _not_valid(encoding: str) -> Message:
    return Message(
        f"not valid {encoding} text; save it as UTF-8, or name its encoding with --encoding",
        f"不是有效的 {encoding} 文本；请另存为 UTF-8，或用 --encoding 指定编码",
    )


@contextmanager
def _reading(name: str | Path, encoding: str | None = None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError.of(error, name) from None
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None


def _detect(data: bytes) -> str | None:
    # The library takes dense punctuation for a sign of mojibake, and Chinese sentences are full of it.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)  # Else the likeliest.
    return match.encoding if match else None


def write_file(path: str | Path, data: bytes, read: bytes | None = None) -> None:
    """Write `data` through `atomic_path`."""
    with atomic_path(path, read) as temporary:
        temporary.write_bytes(data)


@contextmanager
def atomic_path(path: str | Path, read: bytes | None = None) -> Iterator[Path]:
    """A temporary path that takes the place of `path` when the block ends without an error.

    Every file is written through this. It keeps its links, its owner and its permissions, and a failure
    is an `InputError` that names it. With `read`, the file is replaced only if it still holds those bytes;
    a file that isn't there counts as empty.
    """
    final = Path(os.path.realpath(path))
    # Not named after the file, whose own name may be as long as a name can be.
    temporary = final.with_name(f".copygec-{secrets.token_hex(8)}.tmp") if final.name else final
    with _blaming(path, {None, str(path), str(final), str(temporary)}):
        if final.is_dir():
            raise InputError("Is a directory", path)
        if Path(path).exists() and not Path(path).is_file():  # A device or a pipe must not be replaced.
            yield Path(path)
            return
        # The superuser has access to any file, but its owner may still have meant it to stay as it is.
        if final.exists() and not (os.access(final, os.W_OK) and final.stat().st_mode & 0o222):
            raise InputError(_READ_ONLY, path)
        temporary.touch(0o600 if final.exists() else 0o666)
        try:
            yield temporary
            if read is not None and read != (final.read_bytes() if final.exists() else b""):
                raise InputError(_SAVED_AGAIN, path)
            if not final.exists() or _can_stand_in(temporary, final):
                temporary.replace(final)
            else:
                _overwrite(final, temporary)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def _blaming(path: str | Path, names: set[str | None]) -> Iterator[None]:
    """The system's errors about any of `names` are about `path`. A full disk's names no file."""
    try:
        yield
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (error.filename and str(error.filename)) not in names:
            raise
        raise InputError.of(error, path) from None


def _can_stand_in(temporary: Path, final: Path) -> bool:
    """Give the new file the old one's owner and permissions, if it can take its place under every name."""
    old = final.stat()
    with suppress(OSError, AttributeError):  # Only the superuser gives a file away, and Windows can't.
        os.chown(temporary, old.st_uid, old.st_gid)
    new = temporary.stat()
    if old.st_nlink > 1 or (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        return False
    shutil.copystat(final, temporary)  # On Linux, that takes in its access lists.
    os.utime(temporary)
    return True


def _overwrite(final: Path, temporary: Path) -> None:
    """Write into the old file itself. It grows first, so that a full disk leaves it as it was."""
    old, new = final.stat().st_size, temporary.stat().st_size
    try:
        with final.open("ab") as file:
            file.write(bytes(max(0, new - old)))
    except OSError:
        os.truncate(final, old)
        raise
    with temporary.open("rb") as source, final.open("r+b") as file:
        shutil.copyfileobj(source, file)
        file.truncate()
