"""Starting a model from a pre-trained checkpoint: a denoiser's, or a language model's decoder."""

import logging
from collections.abc import Iterable
from pathlib import Path

from torch import nn

from copygec.errors import InputError
from copygec.network.checkpoint import read_checkpoint
from copygec.network.checkpoint_format import Stamp

logger = logging.getLogger(__name__)


def saved_bigrams(path: Path) -> int:
    """The --bigrams that a checkpoint was trained with."""
    keys = read_checkpoint(path)["model"].get("encoder.bigrams.keys")
    return 0 if keys is None else len(keys) - 1


def warm_start(model: nn.Module, stamp: Stamp, path: Path) -> None:
    """Load every tensor of the checkpoint, and log which of the model's are left as initialised."""
    saved = read_checkpoint(path)["model"]
    try:
        stamp.upgrade_state_dict_named(saved, "stamp")
    except InputError as error:
        raise InputError(str(error), path) from None
    own = model.state_dict()
    saved = {name: tensor for name, tensor in saved.items() if not name.startswith("stamp.")}
    for name, tensor in saved.items():
        if name not in own or own[name].shape != tensor.shape:
            found = f"is {list(own[name].shape)}" if name in own else "is absent"
            raise InputError(
                f"its {name} is {list(tensor.shape)} and the model's {found}; use the same --arch and sizes",
                path,
            )
    nn.Module.load_state_dict(model, saved, strict=False)
    storage = {own[name].data_ptr() for name in saved}  # Tied embeddings load under every name.
    parameters = [name for name, _ in model.named_parameters(remove_duplicate=False) if name in own]
    loaded = [name for name in parameters if own[name].data_ptr() in storage]
    logger.info("loaded from %s: %s", path, _summary(loaded))
    logger.info("not loaded, so trained from scratch: %s", _summary(n for n in parameters if n not in loaded))


def _summary(names: Iterable[str]) -> str:
    modules = (
        ".".join("*" if part.isdigit() else part for part in name.split(".")[:-1][:4]) for name in names
    )
    return ", ".join(dict.fromkeys(modules)) or "nothing"
