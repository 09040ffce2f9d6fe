"""Copying: a separate attention over the source, and the balance factor that mixes it in.

    p_copy(y) = Σ { A_j : x_j = y }      A = softmax(qᵀH / √d), q from the decoder state
    α = sigmoid(wᵀ Σ_j A_j H_j)
    p(y) = (1 − α)·p_gen(y) + α·p_copy(y)

Everything after the linear maps is float32, whatever the model's precision.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

# Stand-ins for zero and its logarithm that keep every loss and gradient finite.
_LEAST_PROBABILITY = 1e-20
_LEAST_SCORE = -1e9


class Copying(NamedTuple):
    source: Tensor  # B × S
    log_attention: Tensor  # B × T × S
    gate: Tensor  # B × T, the logit of α

    def probabilities(self, logits: Tensor, width: int) -> Tensor:
        """p over the whole dictionary, B × T × `width`, from the generator's logits."""
        gate = self.gate[..., None]
        generated = torch.sigmoid(-gate) * logits.float().softmax(-1)
        copied = torch.sigmoid(gate) * self.log_attention.exp()
        mixed = F.pad(generated, (0, width - logits.size(-1)))
        return mixed.scatter_add(2, self.source[:, None].expand_as(copied), copied).clamp_min(
            _LEAST_PROBABILITY
        )

    def shut(self) -> "Copying":
        """With α = 0, which leaves the generator alone."""
        return self._replace(gate=0 * self.gate + _LEAST_SCORE)

    def copied_share(self, target: Tensor) -> Tensor:
        """α·p_copy of `target`, B × T: a lower bound of its p that needs no generator."""
        matches = target[:, :, None] == self.source[:, None]
        return torch.sigmoid(self.gate) * (self.log_attention.exp() * matches).sum(2)

    def log_likelihood(self, logits: Tensor, target: Tensor, generable: Tensor | None = None) -> Tensor:
        """log p of `target` alone, B × T. It is cheaper than the above, and exact at a saturated gate.

        Given `generable`, B × T, `logits` has a row for each of its places, and the rest must be copied.
        """
        generable = torch.ones_like(target, dtype=torch.bool) if generable is None else generable
        wanted = target[generable]
        is_slot = wanted >= logits.size(-1)
        surprise = F.cross_entropy(
            logits.float().flatten(0, -2), wanted.masked_fill(is_slot, 0), reduction="none"
        )
        generated = torch.full_like(self.gate, _LEAST_SCORE).masked_scatter(
            generable, -surprise.masked_fill(is_slot, -_LEAST_SCORE)
        )
        elsewhere = target[:, :, None] != self.source[:, None]
        copied = self.log_attention.masked_fill(elsewhere, _LEAST_SCORE).logsumexp(-1)
        return torch.logaddexp(F.logsigmoid(-self.gate) + generated, F.logsigmoid(self.gate) + copied)


class CopyAttention(nn.Module):
    """One head. A key or value map would only multiply into `query` or `balance`, so there is none."""

    def __init__(self, width: int, pad: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width)
        self.balance = nn.Linear(width, 1)
        self._pad = pad

    def forward(
        self,
        states: Tensor,
        memory: Tensor,
        source: Tensor,
        score_bias: Tensor | float,
        gate_bias: Tensor | float,
    ) -> Copying:
        """`states` is the decoder's, B × T × C, and `memory` the encoder's, B × S × C."""
        scores = (self.query(states) * memory.size(-1) ** -0.5) @ memory.transpose(1, 2)  # B × T × S
        scores = (scores.float() + score_bias).masked_fill((source == self._pad)[:, None], _LEAST_SCORE)
        log_attention = scores.log_softmax(-1)
        gate = self.balance(log_attention.exp().to(memory.dtype) @ memory).squeeze(-1)
        return Copying(source, log_attention, gate.float() + gate_bias)
