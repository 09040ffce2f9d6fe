"""Reading a checkpoint without letting it run code."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import torch

from copygec.errors import InputError

# fairseq saves a model's flags as a Namespace, which torch otherwise refuses to load.
torch.serialization.add_safe_globals([Namespace])


def read_checkpoint(path: Path) -> dict[str, Any]:
    try:
        state = torch.load(path, map_location="cpu", weights_only=True)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(str(error.strerror), path) from None
    except Exception:  # A damaged archive or pickle can raise nearly anything.
        raise InputError("not a whole checkpoint, or it holds more than weights and settings", path) from None
    if not (isinstance(state, dict) and "model" in state and "cfg" in state):
        raise InputError("not a fairseq checkpoint", path)
    return state
