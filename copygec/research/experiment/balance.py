"""The mean of α, the weight of copying, while a model writes its corrections."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from copygec.correction.passage import LONGEST_PIECE
from copygec.correction.record import Correction
from copygec.network.dictionary import pad
from copygec.network.model import CopyNetwork
from copygec.store.loading import load_ensemble

_BATCH = 200


def mean_alphas(checkpoint: Path, *groups: Sequence[Correction]) -> list[float | None]:
    """Over every step of each group's outputs, leaving out the texts that the corrector cuts in pieces."""
    (model,) = load_ensemble([checkpoint]).networks
    return [_mean(model, [each for each in group if len(each.source) <= LONGEST_PIECE]) for group in groups]


@torch.inference_mode()
def _mean(model: CopyNetwork, corrections: list[Correction]) -> float | None:
    dictionary: Any = model.decoder.dictionary
    device = model.labeller.weight.device
    corrections.sort(key=lambda each: len(each.source))
    alphas = []
    for start in range(0, len(corrections), _BATCH):
        batch = corrections[start : start + _BATCH]
        ids = pad([dictionary.ids(each.source) for each in batch], dictionary.pad())
        written = pad([[dictionary.eos(), *dictionary.ids(c.target)[:-1]] for c in batch], dictionary.pad())
        source, history = (dictionary.fill_slots(tokens, ids).to(device) for tokens in (ids, written))
        _, extra = model.decoder.extract_features(history, model.encoder(source))
        alphas.append(extra["copying"].gate.sigmoid()[history != dictionary.pad()])
    return float(torch.cat(alphas).mean()) if alphas else None
