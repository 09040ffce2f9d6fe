"""A training checkpoint as a model to hand out: half-precision weights, a threshold, and no paths."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import torch

from copygec.network.checkpoint import read_checkpoint
from copygec.network.checkpoint_format import read_characters
from copygec.text.files import atomic_path

_PATH_SETTINGS = {
    "data",
    "user_dir",
    "save_dir",
    "restore_file",
    "init_from",
    "embeddings_from",
    "log_file",
    "tensorboard_logdir",
    "distributed_init_method",
}


def export(checkpoint: Path, folder: Path, threshold: float) -> None:
    """Write model.pt and dict.txt. fairseq's own commands load them too."""
    state = read_checkpoint(checkpoint)
    halved: dict[int, torch.Tensor] = {}  # By address, so that tied embeddings are saved once.
    weights = {
        name: halved.setdefault(tensor.data_ptr(), tensor.half() if tensor.is_floating_point() else tensor)
        for name, tensor in state["model"].items()
    }
    exported = {
        "args": None,
        "cfg": _without_paths(state["cfg"]),
        "model": weights,
        "optimizer_history": state["optimizer_history"][-1:],
        "extra_state": {"train_iterator": {"epoch": 1, "iterations_in_epoch": 0}},
        "copygec": {"threshold": threshold},
    }
    folder.mkdir(parents=True, exist_ok=True)
    with atomic_path(folder / "model.pt") as path, path.open("wb") as file:
        torch.save(exported, file)
    (folder / "dict.txt").write_text("".join(f"{symbol} 1\n" for symbol in read_characters(weights)), "utf-8")


def _without_paths(settings: Any) -> Any:
    if isinstance(settings, Namespace):
        return Namespace(**_without_paths(vars(settings)))
    if isinstance(settings, dict):
        return {
            key: "" if key in _PATH_SETTINGS and value else _without_paths(value)
            for key, value in settings.items()
        }
    return settings
