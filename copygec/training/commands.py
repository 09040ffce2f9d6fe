"""Running fairseq's commands, each in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

import copygec
from copygec.errors import InputError

# As in scripts/common.sh: glibc keeps freed blocks, in huge pages, so a step needn't fault them in again.
_ALLOCATOR = {
    "MALLOC_MMAP_THRESHOLD_": str(2**30),
    "MALLOC_TRIM_THRESHOLD_": str(2**32),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
}
# The command holds the lock itself, so that one that outlives us still keeps a second out of its folder.
_UNDER_LOCK = "import sys, filelock, {0}\nwith filelock.FileLock(sys.argv.pop(1)): {0}.cli_main()"
_WATCH_SECONDS = 2


class RunFailed(Exception):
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


def fairseq(
    command: str,
    arguments: Iterable[object],
    log: Path,
    output: Path | None = None,
    watch: Callable[[], None] = lambda: None,
) -> None:
    run(f"fairseq_cli.{command}", [*arguments, "--user-dir", copygec.__path__[0]], log, output, watch)


def run(
    module: str,
    arguments: Iterable[object],
    log: Path,
    output: Path | None = None,
    watch: Callable[[], None] = lambda: None,
) -> None:
    """Call a module's `cli_main`, and `watch` now and then until it ends.

    Its messages are added to `log`, and its standard output too unless `output` takes that.
    """
    lock = log.with_suffix(".lock")
    try:
        with FileLock(lock, timeout=0):
            pass
    except Timeout:
        raise RunFailed(f"a command that was started earlier is still writing {log}") from None
    python = [sys.executable, "-X", "utf8", "-u", "-c", _UNDER_LOCK.format(module)]
    with (
        log.open("ab") as messages,
        (output or log).open("wb" if output else "ab") as printed,
        subprocess.Popen(
            [*python, lock, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=messages,
            env=_ALLOCATOR | os.environ,
        ) as process,
    ):
        while not _has_ended(process):
            watch()
    watch()
    if process.returncode < 0:
        raise RunFailed(f"{module} was killed by signal {-process.returncode}; see {log}")
    if process.returncode:
        last = log.read_text("utf-8", "replace").strip().rpartition("\n")[2]
        raise RunFailed(f"{last[:300]}; see {log}")


def _has_ended(process: "subprocess.Popen[bytes]") -> bool:
    try:
        process.wait(_WATCH_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return True
