"""What a model attends to, and how much it copies, while it writes its greedy output."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor

from copygec.correction.draft_search import draft_search
from copygec.network.dictionary import pad
from copygec.network.model import CopyNetwork

_BATCH = 32


class Inspection(NamedTuple):
    """S and T count the end mark too."""

    source: str
    output: str
    copy_attention: Tensor  # T × S
    source_attention: Tensor  # T × S: the last decoder layer's, as the mean of its heads
    alpha: Tensor  # T
    error_probability: Tensor  # S


def inspect(model: CopyNetwork, sentences: Iterable[str]) -> Iterator[Inspection]:
    """Shortest first."""
    ordered = sorted(sentences, key=len)
    for start in range(0, len(ordered), _BATCH):
        yield from _inspect_batch(model, ordered[start : start + _BATCH])


@torch.inference_mode()
def _inspect_batch(model: CopyNetwork, sentences: list[str]) -> list[Inspection]:
    dictionary, device = model.decoder.dictionary, model.labeller.weight.device
    ids = pad([dictionary.ids(sentence) for sentence in sentences], dictionary.pad()).to(device)
    source = dictionary.fill_slots(ids, ids)
    outputs = [[i for i in tokens if i != dictionary.eos()] for tokens, _ in draft_search([model], source)]
    history = pad([[dictionary.eos(), *tokens] for tokens in outputs], dictionary.pad()).to(device)
    attention: Any = model.decoder.layers[-1].encoder_attn
    caught = []
    with attention.register_forward_pre_hook(lambda _, inputs: caught.append(inputs)):
        _, extra = model(source, None, history)
    queries, keys, _, visible = caught[0]
    source_attention = attention.weights(queries, keys, visible)
    found = []
    for row, (sentence, tokens) in enumerate(zip(sentences, outputs, strict=True)):
        rows, columns = len(tokens) + 1, len(sentence) + 1
        found.append(
            Inspection(
                sentence,
                dictionary.text(dictionary.empty_slots(ids.new_tensor(tokens), ids[row]).tolist()),
                extra["copying"].log_attention[row, :rows, :columns].exp().cpu(),
                source_attention[row, :rows, :columns].cpu(),
                extra["copying"].gate[row, :rows].sigmoid().cpu(),
                extra["labels"][row, :columns].sigmoid().cpu(),
            )
        )
    return found
