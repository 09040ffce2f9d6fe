"""The table of characters that the encoder, the decoder and the generator share, and that of positions."""

import math
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.dictionary import Dictionary, embedded_size


class _Table(nn.Embedding):
    def __init__(self, size: int, width: int, pad: int) -> None:
        super().__init__(size, width, padding_idx=pad)
        nn.init.normal_(self.weight, std=width**-0.5)
        nn.init.zeros_(self.weight[pad])


class SharedEmbedding(_Table):
    """Every copy slot reads as <unk>, so slots cost no parameters."""

    def __init__(self, dictionary: Dictionary, width: int) -> None:
        super().__init__(embedded_size(dictionary), width, dictionary.pad())
        self._unk = dictionary.unk()

    def forward(self, tokens: Tensor) -> Tensor:
        return super().forward(tokens.masked_fill(tokens >= self.num_embeddings, self._unk))


class _Sinusoids(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self._width = width

    def forward(self, places: Tensor) -> Tensor:
        half = self._width // 2
        rates = (torch.arange(half, device=places.device) * -(math.log(10000) / (half - 1))).exp()
        angles = places[..., None] * rates
        return F.pad(torch.cat([angles.sin(), angles.cos()], 2), (0, self._width % 2))

    def _load_from_state_dict(self, state_dict: dict[str, Tensor], prefix: str, *args: Any) -> None:
        state_dict.pop(f"{prefix}_float_tensor", None)  # fairseq 0.12.2 saved this placeholder.
        super()._load_from_state_dict(state_dict, prefix, *args)


def position_table(width: int, longest: int, pad: int, learned: bool) -> nn.Module:
    """A module from `places` to vectors."""
    return _Table(longest + pad + 1, width, pad) if learned else _Sinusoids(width)


def places(tokens: Tensor, pad: int) -> Tensor:
    """As fairseq numbers them: padding has the place `pad`, and real tokens count on from there."""
    is_real = tokens != pad
    return is_real.cumsum(1) * is_real + pad
