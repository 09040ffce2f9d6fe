"""Starting a model from a pre-trained checkpoint: a denoiser's, or a language model's decoder."""

import logging
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from torch import nn

from copygec.errors import InputError
from copygec.network.checkpoint import read_checkpoint
from copygec.network.checkpoint_format import Stamp
from copygec.network.model import OPTIONAL_PARTS
from copygec.store.shipped import find_checkpoint

logger = logging.getLogger(__name__)

_SIZES = "embed_dim ffn_embed_dim layers attention_heads normalize_before learned_pos"
_ARCHITECTURE = {
    *(f"{side}_{size}" for side in ("encoder", "decoder") for size in _SIZES.split()),
    *("decoder_input_dim", "decoder_output_dim", "activation_fn", "layernorm_embedding"),
    *("no_scale_embedding", "no_token_positional_embeddings", "no_decoder_final_norm"),
    *("max_source_positions", "max_target_positions", "bert", "bert_trained_layers", "adapter_rank"),
    *OPTIONAL_PARTS,
}
_BERT = "copy_transformer_bert"


def starting_checkpoint(name_or_path: str) -> Path:
    """What --init-from names: a checkpoint, a shipped model, or the folder of a model or a run."""
    path = Path(name_or_path)
    return path if path.suffix == ".pt" or path.is_file() else find_checkpoint(name_or_path)


@cache
def saved_architecture(path: Path, arch: str) -> dict[str, object]:
    """The settings that shape a checkpoint's weights, if a model of `arch` can take them."""
    saved = getattr(read_checkpoint(path)["cfg"].get("model"), "__dict__", {})
    if "arch" in saved and (saved["arch"] == _BERT) != (arch == _BERT):
        recipe = "base" if saved["arch"] == _BERT else "small"
        raise InputError(
            f"it is a {saved['arch']}, not a {arch}; use RECIPE={recipe}, or --arch {saved['arch']}",
            path,
        )
    return {name: saved[name] for name in _ARCHITECTURE if saved.get(name) is not None}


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
                f"its {name} is {list(tensor.shape)} and the model's {found}; use the same --arch, and leave "
                "out the size flags, which are then taken from the checkpoint",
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
