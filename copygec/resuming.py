"""The newest checkpoint in a folder that is whole, for a run to resume from. As a command, it prints that.

fairseq writes one checkpoint atomically and then copies it to checkpoint_best.pt and checkpoint_last.pt.
A run killed during a copy leaves half a file, so the copy is made again here.
"""

import shutil
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from copygec.errors import InputError, as_one_line


def peek(path: Path) -> dict[str, Any]:
    """A checkpoint's contents, without reading its weights or importing fairseq."""
    import torch

    torch.serialization.add_safe_globals([Namespace])
    return torch.load(path, "cpu", weights_only=True, mmap=True)


def updates(path: Path) -> int | None:
    """How far training had come, or None if the file doesn't load. Copying a run resets the files' times."""
    try:
        return int(peek(path)["optimizer_history"][-1]["num_updates"])
    except Exception:  # A damaged archive can raise nearly anything.
        return None


def newest_checkpoint(folder: Path) -> Path | None:
    found = {path: updates(path) for path in sorted(folder.glob("checkpoint*.pt"))}
    whole = {path: count for path, count in found.items() if count is not None}
    if not whole:
        if found:
            raise InputError("every checkpoint is damaged; remove them to start again", folder)
        return None
    newest = max(whole, key=whole.__getitem__)
    for copy in found.keys() - whole.keys():
        print(f"{copy} is not whole; resuming from {newest}", file=sys.stderr)
        if copy.name in ("checkpoint_best.pt", "checkpoint_last.pt"):
            shutil.copyfile(newest, copy)
    return newest


if __name__ == "__main__":
    with as_one_line():
        print(newest_checkpoint(Path(sys.argv[1])) or "")
