"""A model, ready to search with, from a checkpoint alone."""

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

import torch

from copygec.errors import InputError
from copygec.network.bert_files import BertFiles
from copygec.network.checkpoint import read_checkpoint
from copygec.network.checkpoint_format import read_characters
from copygec.network.dictionary import CharacterDictionary
from copygec.network.model import (
    OPTIONAL_PARTS,
    CopyNetwork,
    bert_copy_transformer,
    copy_transformer,
    fold_adapters,
)

# For a checkpoint straight from training: make an edit if it is likelier right than wrong.
_DEFAULT_THRESHOLD = 0.5


class LoadedModel(NamedTuple):
    model: CopyNetwork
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
    args = Namespace(**OPTIONAL_PARTS | vars(args) | {"bert_precision": precision})
    with torch.random.fork_rng(devices=[]):  # Initialising weights must not disturb the caller's seed.
        if "decoder.to_bert.weight" in weights:
            model = bert_copy_transformer(args, dictionary, BertFiles(args.bert))
        else:
            model = copy_transformer(args, dictionary)
    try:
        model.load_state_dict(weights)
    except RuntimeError:
        raise InputError(
            "its weights don't fit its architecture; is it from a later copygec?", path
        ) from None
    fold_adapters(model.eval())
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    return LoadedModel(model, state.get("copygec", {}).get("threshold", _DEFAULT_THRESHOLD))
