"""The mean of several checkpoints' weights."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from copygec.errors import InputError
from copygec.network.checkpoint import read_checkpoint
from copygec.text.files import atomic_path


def average(paths: Sequence[Path], output: Path) -> None:
    """The settings are the first checkpoint's. Its optimiser and its threshold no longer apply."""
    state = read_checkpoint(paths[0])
    first: dict[str, Tensor] = state["model"]
    # By address, so that tied embeddings stay one tensor.
    owners = {tensor.data_ptr(): name for name, tensor in first.items() if tensor.is_floating_point()}
    sums = {name: first[name].double() for name in owners.values()}
    for path in paths[1:]:
        weights = read_checkpoint(path)["model"]
        # Coverage starts at zero, so a model that it was added to can be averaged with its own start.
        weights = {name: torch.zeros_like(t) for name, t in first.items() if ".coverage." in name} | weights
        if weights.keys() != first.keys() or not all(_fit(first[name], weights[name]) for name in first):
            raise InputError(f"its architecture or dictionary is not that of {paths[0]}", path)
        sums = {name: total + weights[name] for name, total in sums.items()}
    means = {address: (sums[name] / len(paths)).to(first[name].dtype) for address, name in owners.items()}
    state["model"] = {name: means.get(tensor.data_ptr(), tensor) for name, tensor in first.items()}
    for stale in "last_optimizer_state", "copygec":
        state.pop(stale, None)
    with atomic_path(output) as temporary, temporary.open("wb") as file:
        torch.save(state, file)


def _fit(first: Tensor, other: Tensor) -> bool:
    return first.shape == other.shape if first.is_floating_point() else torch.equal(first, other)
