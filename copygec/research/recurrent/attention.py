"""Attention from a decoder state s over the encoder states h, for both architectures.

additive        score_j = vᵀ tanh(W₁h_j + W₂s)
multiplicative  score_j = ⟨W₁h_j, W₂s⟩ / √width
dot             score_j = ⟨h_j, s⟩
context = Σ_j softmax(score)_j · h_j

Without the root, Adam and RMSProp soon drive W₁ and W₂ to scores in the hundreds, where learning stops.
"""

import math

import torch
from torch import Tensor, nn

from copygec.errors import InputError
from copygec.research.recurrent.encoder import Encoded


class Attention(nn.Module):
    def __init__(self, kind: str, encoder_width: int, decoder_width: int, width: int) -> None:
        super().__init__()
        is_dot = kind == "dot"
        if is_dot and encoder_width != decoder_width:
            raise InputError(
                f"--attention dot needs states of one width, not {encoder_width} in the encoder"
                f" and {decoder_width} in the decoder"
            )
        self.key = nn.Identity() if is_dot else nn.Linear(encoder_width, width, bias=False)
        self.query = nn.Identity() if is_dot else nn.Linear(decoder_width, width, bias=False)
        self._divisor = 1 if is_dot else math.sqrt(width)
        self.score = nn.Linear(width, 1, bias=False) if kind == "additive" else None

    def forward(self, states: Tensor, keys: Tensor, encoded: Encoded) -> Tensor:
        """The contexts, B × T × D. `keys` is `self.key(encoded.states)`, which every step shares."""
        queries = self.query(states)
        if self.score:
            scores = self.score(torch.tanh(queries[:, :, None] + keys[:, None]))[..., 0]
        else:
            scores = queries @ keys.transpose(1, 2) / self._divisor  # B × T × S
        weights = scores.float().masked_fill(encoded.is_pad[:, None], -torch.inf).softmax(-1)
        return weights.to(states.dtype) @ encoded.states
