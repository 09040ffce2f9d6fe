"""A model, ready to search with, from a checkpoint alone."""

from pathlib import Path
from typing import NamedTuple

import torch
from fairseq.models import ARCH_CONFIG_REGISTRY, ARCH_MODEL_REGISTRY

from copygec.errors import InputError
from copygec.network.checkpoint import read_checkpoint
from copygec.network.checkpoint_format import read_characters
from copygec.network.dictionary import CharacterDictionary
from copygec.plugin.models.copy_transformer import CopyTransformer

# For a checkpoint straight from training: make an edit if it is likelier right than wrong.
_DEFAULT_THRESHOLD = 0.5


class LoadedModel(NamedTuple):
    model: CopyTransformer
    threshold: float


def load_model(path: Path, precision: str = "auto") -> LoadedModel:
    state = read_checkpoint(path)
    weights, args = state["model"], state["cfg"]["model"]
    try:
        dictionary = CharacterDictionary(read_characters(weights))
    except InputError as error:
        raise InputError(str(error), path) from None
    if "labeller.weight" not in weights:
        raise InputError("a pre-trained decoder can't correct; fine-tune from it first", path)
    if args.arch not in ARCH_MODEL_REGISTRY:
        raise InputError(f"the architecture {args.arch} is unknown to this copygec; upgrade it", path)
    ARCH_CONFIG_REGISTRY[args.arch](args)  # Defaults for the flags that are newer than the checkpoint.
    args.bert_precision = precision
    with torch.random.fork_rng(devices=[]):  # Initialising weights must not disturb the caller's seed.
        model = ARCH_MODEL_REGISTRY[args.arch].assemble(args, dictionary)
    try:
        model.load_state_dict(weights)
    except RuntimeError:
        raise InputError("its weights don't fit the architecture that it names", path) from None
    model.make_generation_fast_()
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    return LoadedModel(model, state.get("copygec", {}).get("threshold", _DEFAULT_THRESHOLD))
