"""What a model attends to, and how much it copies, while it writes its greedy output."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from copygec.correction.search.draft import draft_search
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


def inspect(networks: Sequence[CopyNetwork], sentences: Iterable[str]) -> Iterator[Inspection]:
    """Shortest first. For an ensemble, each measure is the mean of its members'."""
    ordered = sorted(sentences, key=len)
    for start in range(0, len(ordered), _BATCH):
        yield from _inspect_batch(networks, ordered[start : start + _BATCH])


@torch.inference_mode()
def _inspect_batch(networks: Sequence[CopyNetwork], sentences: list[str]) -> list[Inspection]:
    dictionary: Any = networks[0].decoder.dictionary
    device = networks[0].labeller.weight.device
    ids = pad([dictionary.ids(sentence) for sentence in sentences], dictionary.pad()).to(device)
    source = dictionary.fill_slots(ids, ids)
    outputs = [[i for i in tokens if i != dictionary.eos()] for tokens, _ in draft_search(networks, source)]
    history = pad([[dictionary.eos(), *tokens] for tokens in outputs], dictionary.pad()).to(device)
    by_measure = zip(*(_measure(network, source, history) for network in networks), strict=True)
    copy_attention, source_attention, alpha, wrong = (torch.stack(each).mean(0).cpu() for each in by_measure)
    found = []
    for row, (sentence, tokens) in enumerate(zip(sentences, outputs, strict=True)):
        rows, columns = len(tokens) + 1, len(sentence) + 1
        found.append(
            Inspection(
                sentence,
                dictionary.text(dictionary.empty_slots(ids.new_tensor(tokens), ids[row]).tolist()),
                copy_attention[row, :rows, :columns],
                source_attention[row, :rows, :columns],
                alpha[row, :rows],
                wrong[row, :columns],
            )
        )
    return found


def _measure(network: CopyNetwork, source: Tensor, history: Tensor) -> list[Tensor]:
    attention: Any = network.decoder.layers[-1].encoder_attn
    caught = []
    with attention.register_forward_pre_hook(lambda _, inputs: caught.append(inputs)):
        _, extra = network(source, None, history)
    queries, keys, _, visible = caught[0]
    copying, looks = extra["copying"], attention.weights(queries, keys, visible)
    return [copying.log_attention.exp(), looks, copying.gate.sigmoid(), extra["labels"].sigmoid()]
