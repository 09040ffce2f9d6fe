"""Branching: every way in which the decoder would rather not copy its source.

The source is fed to the decoder as its own output. Wherever another token is likely enough, that token is
forced, and the rest is written greedily. So an error is found even where keeping it is likelier than any one
of its fixes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from copygec.correction.search.draft import Draft, copied_share, distributions, encode, finish
from copygec.network.decoder import Output
from copygec.network.model import CopyNetwork
from copygec.network.window import Cache, Window

_RIVALS = 6
_PLAINLY_KEPT = 0.98  # Where copying alone gives the source this much, the generator is skipped.
_SETTLED = 10  # Characters copied in a row. The two halves of a short move lie nearer than this.
_GENERATED_ROWS = 128  # Each is as wide as the dictionary.


class Branches(NamedTuple):
    """Of one sentence. `kept` and `wrong` have a number for each token, and for the end mark."""

    kept: list[float]
    wrong: list[float]
    rivals: dict[int, list[tuple[int, float]]]  # By place, the likeliest other tokens.
    drafts: list[Draft]


def branch_search(
    models: Sequence[CopyNetwork], source: Tensor, least: float, pass_size: int
) -> list[Branches]:
    """A branch begins with a token whose probability is over `least`."""
    dictionary = models[0].decoder.dictionary
    encoded = [encode(model, source, pass_size) for model in models]
    history = F.pad(source[:, :-1], (1, 0), value=dictionary.eos())
    cache: Cache = {}
    window = Window(
        torch.arange(source.size(1), device=source.device).expand_as(source), source.size(1), cache
    )
    both = list(zip(models, encoded, strict=True))
    outputs = [model.decoder.extract_features(history, each, window) for model, each in both]
    wrong = torch.stack([model.labeller(each.states)[..., 0].sigmoid() for model, each in both]).mean(0)
    kept, rivals = _contest(models, outputs, source)
    found, rows, drafts = [], [], []
    for row, (tokens, ps, labels) in enumerate(
        zip(source.tolist(), kept.tolist(), wrong.tolist(), strict=True)
    ):
        tokens = tokens[: tokens.index(dictionary.eos()) + 1]
        own = [
            _branch(tokens, ps[:place], token, p)
            for place, others in rivals[row].items()
            for token, p in others
            if p > least
        ]
        found.append(Branches(ps[: len(tokens)], labels[: len(tokens)], rivals[row], own))
        unfinished = [draft for draft in own if not draft.is_done()]
        drafts += unfinished
        rows += [row] * len(unfinished)
    # A few at a time, since each has its own copy of its sentence's states.
    step = max(1, 4 * pass_size // source.size(1))
    for first in range(0, len(drafts), step):
        order = source.new_tensor(rows[first : first + step])
        begun = {key: saved.index_select(0, order) for key, saved in cache.items()}
        finish(
            models, [each.select(order) for each in encoded], drafts[first : first + step], begun, pass_size
        )
    return found


def _contest(
    models: Sequence[CopyNetwork], outputs: list[Output], source: Tensor
) -> tuple[Tensor, list[dict[int, list[tuple[int, float]]]]]:
    """The probability of keeping each token, B × S, and each sentence's rivals."""
    kept = copied_share(outputs, source)
    rivals: list[dict[int, list[tuple[int, float]]]] = [{} for _ in source]
    is_open = (source != models[0].decoder.dictionary.pad()) & (kept < _PLAINLY_KEPT)
    for places in is_open.nonzero().split(_GENERATED_ROWS) if is_open.any() else ():
        rows, columns = places.T
        probabilities, own = distributions(models, outputs, rows, columns), source[rows, columns, None]
        kept[rows, columns] = probabilities.gather(1, own)[:, 0]
        is_doubted = kept[rows, columns] < _PLAINLY_KEPT
        best = probabilities.scatter_(1, own, 0)[is_doubted].topk(_RIVALS)
        for (row, place), tokens, ps in zip(
            places[is_doubted].tolist(), best.indices.tolist(), best.values.tolist(), strict=True
        ):
            rivals[row][place] = list(zip(tokens, ps, strict=True))
    return kept, rivals


class _Branch(Draft):
    """Only its first edit is wanted. So once it has gone back to copying, the rest is taken to be copied."""

    copied = 0  # Since it last left the source.

    def draft(self, width: int) -> list[int]:
        return super().draft(min(width, _SETTLED - self.copied) if self._is_even() else width)

    def accept(self, probabilities: list[float]) -> None:
        super().accept(probabilities)
        self.copied += len(probabilities)
        if self._is_even() and self.copied >= _SETTLED:
            super().accept([1.0] * (len(self.source) - self.resume))

    def deviate(self, token: int, probability: float) -> None:
        super().deviate(token, probability)
        self.copied = 0

    def _is_even(self) -> bool:
        """More than one character lost or gained may be half of a long move."""
        return abs(len(self.output) - self.resume) <= 1


def _branch(source: list[int], kept: list[float], token: int, probability: float) -> Draft:
    draft = _Branch(source, len(kept), source[: len(kept)], kept)
    draft.deviate(token, probability)
    return draft
