"""Reading a checkpoint without letting it run code."""

import zipfile
from argparse import Namespace
from pathlib import Path
from typing import Any

import torch

from copygec.errors import InputError

# fairseq saves a model's flags as a Namespace, which torch otherwise refuses to load.
torch.serialization.add_safe_globals([Namespace])


def read_checkpoint(path: Path) -> dict[str, Any]:
    try:
        is_intact = _is_intact(path)
        state = torch.load(path, map_location="cpu", weights_only=True) if is_intact else None
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(str(error.strerror), path) from None
    except Exception:  # A damaged archive or pickle can raise nearly anything.
        raise InputError("not a whole checkpoint, or it holds more than weights and settings", path) from None
    if not is_intact:
        raise InputError("not a whole checkpoint: its contents are damaged", path)
    if not (isinstance(state, dict) and "model" in state and "cfg" in state):
        raise InputError("not a fairseq checkpoint", path)
    return state


def _is_intact(path: Path) -> bool:
    """torch writes a CRC-32 for each record, unless told not to, and never checks them."""
    if not zipfile.is_zipfile(path):
        return True  # torch's old format, or else torch will refuse it.
    with zipfile.ZipFile(path) as archive:
        return not any(record.CRC for record in archive.infolist()) or archive.testzip() is None
