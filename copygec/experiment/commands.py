"""Running fairseq's commands."""

import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import copygec

# As in scripts/common.sh: glibc keeps freed blocks, in huge pages, so a step needn't fault them in again.
_ALLOCATOR = {
    "MALLOC_MMAP_THRESHOLD_": str(2**30),
    "MALLOC_TRIM_THRESHOLD_": str(2**32),
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
}


class RunFailed(Exception):
    """One run can't go on. The others can."""


def fairseq(command: str, arguments: Iterable[object], log: Path, output: Path | None = None) -> None:
    """Add the command's messages to `log`, and its standard output too unless `output` takes that."""
    line = [sys.executable, "-X", "utf8", "-u", "-m", f"fairseq_cli.{command}", *map(str, arguments)]
    with log.open("ab") as messages, (output or log).open("wb" if output else "ab") as printed:
        # The experiment's lock is inherited, so a command that outlives us still holds it.
        done = subprocess.run(
            [*line, "--user-dir", copygec.__path__[0]],
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=messages,
            close_fds=False,
            env=_ALLOCATOR | os.environ,
        )
    if done.returncode < 0:
        raise RunFailed(f"fairseq-{command} was killed by signal {-done.returncode}; see {log}")
    if done.returncode:
        last = log.read_text("utf-8", "replace").strip().rpartition("\n")[2]
        raise RunFailed(f"{last[:300]}; see {log}")
