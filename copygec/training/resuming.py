"""What a run's folder records, so that the run can be skipped, resumed or refused.

`begun` has what the run began with, and `done` has the same once it has ended. A run goes on from the newest
checkpoint that is whole: fairseq writes one atomically and then copies it to checkpoint_best.pt and
checkpoint_last.pt, so a run killed during a copy leaves half a file.
"""

import hashlib
import json
import shutil
import sys
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from copygec.errors import InputError
from copygec.text.files import atomic_path

BEGUN, DONE, LAST = "begun", "done", "checkpoint_last.pt"
_DIGEST_FORMAT = 1
_POLL_SECONDS = 0.5
_TRAINING_FILES = ("train", "valid", "dict", "clean")


def begin(record: Path, beginning: bytes, difference: str) -> Path | None:
    """The checkpoint to go on from in `record`'s folder, or None for a new run, whose `beginning` is noted.

    `difference` ends the sentence "the folder holds a run…", for a run that began otherwise.
    """
    checkpoint = newest_checkpoint(record.parent)
    if not holds(record, beginning):
        if checkpoint:
            raise InputError(f"holds a run {difference}; move it away, or name a new folder", record.parent)
        note(record, beginning)
    return checkpoint


def holds(record: Path, content: bytes) -> bool:
    return record.exists() and record.read_bytes().strip() == content.strip()


def wait_for(record: Path, content: bytes) -> None:
    """Until the first node has noted it."""
    while not holds(record, content):
        time.sleep(_POLL_SECONDS)


def note(record: Path, content: bytes) -> None:
    record.parent.mkdir(parents=True, exist_ok=True)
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


def saved_settings(checkpoint: Path) -> dict[str, Any]:
    """The flags of the command that wrote a checkpoint, by their names with underscores."""
    groups = peek(checkpoint)["cfg"]
    found = {name: v for group in groups.values() if isinstance(group, dict) for name, v in group.items()}
    # Our models keep the whole command line, as it was parsed.
    return found | getattr(groups["model"], "__dict__", {})


def newest_checkpoint(folder: Path) -> Path | None:
    found = {path: updates(path) for path in sorted(folder.glob("checkpoint*.pt"), reverse=True)}
    whole = {path: count for path, count in found.items() if count is not None}
    if found and not whole:
        raise InputError("every checkpoint is damaged; remove them to start again", folder)
    return max(whole, key=whole.__getitem__, default=None)


def restore_copies(newest: Path) -> None:
    """Make again the copies that a killed run left half written or not begun. fairseq resumes from LAST."""
    last, best = newest.with_name(LAST), newest.with_name("checkpoint_best.pt")
    for copy in [last] * (newest != last) + [best] * (best.exists() and updates(best) is None):
        print(f"{copy} is not whole or not the newest; taking {newest}", file=sys.stderr)
        with atomic_path(copy) as temporary:
            shutil.copyfile(newest, temporary)
