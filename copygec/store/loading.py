"""Networks that are ready to search with, from a model's name or path."""

import ctypes
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import torch

from copygec.errors import InputError
from copygec.network.bert_files import BertFiles
from copygec.network.checkpoint import read_checkpoint
from copygec.network.checkpoint_format import read_characters
from copygec.network.dictionary import CharacterDictionary
from copygec.network.model import (
    CopyNetwork,
    bert_copy_transformer,
    copy_transformer,
    frozen_parts,
)
from copygec.store.device import choose_device
from copygec.store.kinds import check_kind
from copygec.store.manifest import Member
from copygec.store.shipped import find_model
from copygec.store.upgrading import upgraded_settings

# For the decoder's own probabilities: make an edit if it is likelier right than wrong.
PLAIN_THRESHOLD = 0.5


class Ensemble(NamedTuple):
    networks: list[CopyNetwork]
    threshold: float


def load_ensemble(
    names: Sequence[str | Path], device: str = "auto", precision: str = "auto", bert: str | Path | None = None
) -> Ensemble:
    """Every member of each named model, and the mean of the models' thresholds."""
    manifests = [find_model(name) for name in names]
    place = choose_device(device, precision)
    networks, thresholds = [], []
    for manifest in manifests:
        for member in manifest.members:
            member.verify()
            state = read_checkpoint(member.path)
            network = _build(member, state, precision, bert)
            _pack(network, place)
            networks.append(network)
            if network.stamp.symbols != networks[0].stamp.symbols:
                first = manifests[0].members[0].path
                raise InputError(
                    f"its dictionary is not that of {first}, so they make no ensemble", member.path
                )
        stored = state.get("copygec", {}).get("threshold", PLAIN_THRESHOLD)
        thresholds.append(stored if manifest.threshold is None else manifest.threshold)
    return Ensemble(networks, fmean(thresholds))


def open_encoder(member: Member, state: dict[str, Any], folder: str | Path | None) -> BertFiles | None:
    """The BERT of a checkpoint that has one, from `folder` if that is given."""
    if "decoder.to_bert.weight" not in state["model"]:
        return None
    if folder is not None and not Path(folder).is_dir():
        raise InputError("not a folder; --bert takes one with config.json, vocab.txt and the weights", folder)
    pinned = member.encoder
    name = folder or (pinned.name if pinned else state["cfg"]["model"].bert)
    return BertFiles(str(name), pinned.revision, pinned.checksums) if pinned else BertFiles(str(name))


def _build(member: Member, state: dict[str, Any], precision: str, bert: str | Path | None) -> CopyNetwork:
    check_kind(state, member.path)
    weights = state["model"]
    dictionary = CharacterDictionary(read_characters(weights))
    args = upgraded_settings(state["cfg"]["model"])
    args.bert_precision = precision
    files = open_encoder(member, state, bert)
    with torch.random.fork_rng(devices=[]):  # Initialising weights must not disturb the caller's seed.
        network = (
            bert_copy_transformer(args, dictionary, files) if files else copy_transformer(args, dictionary)
        )
    try:
        network.load_state_dict(weights)
    except RuntimeError:
        cause = f"the encoder {files.name}" if files else "its architecture"
        raise InputError(f"its weights don't fit {cause}, or a later copygec wrote it", member.path) from None
    return network.eval().requires_grad_(False)


def _pack(network: CopyNetwork, device: torch.device) -> None:
    network.to(device)
    for part in frozen_parts(network):
        part.pack()
        # glibc may keep each float32 matrix that is freed here, which comes to 200 MB.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)
