"""Running fairseq's commands, each in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import BinaryIO

from filelock import FileLock, Timeout

import copygec
from copygec.errors import InputError

# glibc then keeps freed blocks, in huge pages, so a step needn't fault them in again.
_ALLOCATOR = {
    "MALLOC_MMAP_THRESHOLD_": str(2**30),
    "MALLOC_TRIM_THRESHOLD_": str(2**32),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
}
# The command holds the lock itself, so that one that outlives us still keeps a second out of its folder.
_UNDER_LOCK = "import sys, filelock, {0}\nwith filelock.FileLock(sys.argv.pop(1)): {0}.cli_main()"
_WATCH_SECONDS = 1
_stopping = Event()

OnLine = Callable[[str], None]


class RunFailed(InputError):
    """One run can't go on. The others can."""


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / "lock", timeout=0).acquire()
    except Timeout:
        raise InputError("another command is training here", folder) from None
    with held:
        yield


@contextmanager
def stopping_commands() -> Iterator[None]:
    """Meanwhile, every thread stops the command that it follows. A signal reaches only the main thread."""
    _stopping.set()
    try:
        yield
    finally:
        _stopping.clear()


def fairseq(
    command: str,
    arguments: Iterable[object],
    log: Path,
    output: Path | None = None,
    on_line: OnLine | None = None,
    afresh: bool = False,
) -> None:
    arguments = [*arguments, "--user-dir", copygec.__path__[0]]
    run(f"fairseq_cli.{command}", arguments, log, output, on_line, afresh)


def run(
    module: str,
    arguments: Iterable[object],
    log: Path,
    output: Path | None = None,
    on_line: OnLine | None = None,
    afresh: bool = False,
) -> None:
    """Call a module's `cli_main`, and `on_line` with each line that it logs.

    Its messages are added to `log`, or replace it if it starts `afresh`. Its standard output goes there too,
    unless `output` takes that.
    """
    lock = log.with_suffix(".lock")
    try:
        with FileLock(lock, timeout=0):
            if afresh:
                log.unlink(missing_ok=True)
    except Timeout:
        raise RunFailed(f"a command that was started earlier is still writing {log}") from None
    log.touch()
    if output:
        output.write_bytes(b"")
    with log.open("rb") as written:
        written.seek(0, os.SEEK_END)
        process = start(_UNDER_LOCK.format(module), [str(lock), *map(str, arguments)], output or log, log)
        try:
            last = _follow(process, written, on_line)
        finally:  # If we are stopped, so is the command.
            process.terminate()
            process.wait()
    if process.returncode < 0:
        raise RunFailed(f"{module} was killed by signal {-process.returncode}; see {log}")
    if process.returncode:
        raise RunFailed(f"{last.removeprefix('copygec: ')[:300]}; see {log}")


def start(code: str, arguments: list[str], output: Path, log: Path) -> "subprocess.Popen[bytes]":
    with output.open("ab") as printed, log.open("ab") as messages:
        return subprocess.Popen(
            [sys.executable, "-X", "utf8", "-u", "-c", code, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=messages,
            env=_ALLOCATOR | os.environ,
        )


def _follow(process: "subprocess.Popen[bytes]", log: BinaryIO, on_line: OnLine | None) -> str:
    """Wait for the process to end, and return the last line that it logged."""
    last, rest = "", b""
    while not _stopping.is_set():
        with suppress(subprocess.TimeoutExpired):
            process.wait(_WATCH_SECONDS)
        has_ended = process.returncode is not None
        *lines, rest = (rest + log.read() + b"\n" * has_ended).split(b"\n")
        for line in filter(bytes.strip, lines):
            last = line.decode("utf-8", "replace").rstrip()
            if on_line:
                on_line(last)
        if has_ended:
            return last
    raise RunFailed("it was stopped")
