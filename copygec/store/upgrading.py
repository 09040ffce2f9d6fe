"""Bringing the checkpoints of earlier releases up to date, as they load."""

import math
from argparse import Namespace
from collections.abc import MutableMapping

import torch
from torch import Tensor

from copygec.errors import InputError
from copygec.network.model import OPTIONAL_PARTS

RECURRENT_FORMAT = 2
_QUERY, _ADDITIVE = "decoder.attention.query.weight", "decoder.attention.score.weight"


def upgraded_settings(saved: Namespace) -> Namespace:
    """A copy Transformer's settings. One that is older than a part doesn't have it."""
    return Namespace(**OPTIONAL_PARTS | vars(saved))


def upgrade_recurrent(weights: MutableMapping[str, Tensor]) -> None:
    if (version := int(weights.get("format", RECURRENT_FORMAT))) not in (1, RECURRENT_FORMAT):
        raise InputError(f"checkpoint format {version} is unknown to this copygec; upgrade it")
    if version == 1:  # Its multiplicative scores aren't divided by √width.
        weights["format"] = torch.tensor([RECURRENT_FORMAT])
        if _QUERY in weights and _ADDITIVE not in weights:
            weights[_QUERY] = weights[_QUERY] * math.sqrt(len(weights[_QUERY]))
