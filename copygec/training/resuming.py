"""Resuming a run, for the scripts, `copygec experiment` and `copygec finetune` alike.

A run's folder keeps a record of what the run began with, and the run goes on only with the same. It goes on
from the newest checkpoint that is whole: fairseq writes one atomically and then copies it to
checkpoint_best.pt and checkpoint_last.pt, so a run killed during a copy leaves half a file.

    python -m copygec.training.resuming RECORD DIFFERENCE <BEGINNING
"""

import hashlib
import json
import shutil
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from copygec.errors import InputError, as_one_line
from copygec.text.files import atomic_path

_DIGEST_FORMAT = 1
_TRAINING_FILES = ("train", "valid", "dict", "clean")


def resume(record: Path, beginning: bytes, difference: str) -> Path | None:
    """The checkpoint to go on from in `record`'s folder, or None for a new run, whose `beginning` is noted.

    `difference` ends the sentence "the folder holds a run…", for a run that began otherwise.
    """
    record.parent.mkdir(parents=True, exist_ok=True)
    checkpoint = newest_checkpoint(record.parent)
    if not holds(record, beginning):
        if checkpoint:
            raise InputError(f"holds a run {difference}; move it away, or name a new folder", record.parent)
        note(record, beginning)
    return checkpoint


def holds(record: Path, content: bytes) -> bool:
    return record.exists() and record.read_bytes().strip() == content.strip()


def note(record: Path, content: bytes) -> None:
    with atomic_path(record) as temporary:
        temporary.write_bytes(content)


def digest(*parts: object) -> bytes:
    """A line that stands for all that decides a stage. A path counts by its contents, so runs can move."""

    def contents(path: Path) -> object:
        if path.is_dir():
            files = (each for each in sorted(path.iterdir()) if each.name.startswith(_TRAINING_FILES))
            return {each.name: contents(each) for each in files if each.is_file()}
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    text = json.dumps([_DIGEST_FORMAT, *parts], default=contents)
    return f"{hashlib.sha256(text.encode()).hexdigest()[:16]}\n".encode()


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
        print(resume(Path(sys.argv[1]), sys.stdin.buffer.read(), sys.argv[2]) or "")
