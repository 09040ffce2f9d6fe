"""Multi-head attention (Vaswani et al. 2017), under fairseq's parameter names."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn


class Attention(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.k_proj, self.v_proj, self.q_proj, self.out_proj = (nn.Linear(width, width) for _ in range(4))
        self.dropout = nn.Dropout(dropout)
        self._heads = heads
        for projection in self.k_proj, self.v_proj, self.q_proj:
            nn.init.xavier_uniform_(projection.weight, gain=0.5**0.5)
        nn.init.xavier_uniform_(self.out_proj.weight)
        nn.init.zeros_(self.out_proj.bias)

    def remember(self, memory: Tensor) -> tuple[Tensor, Tensor]:
        """The keys and values of `memory`, B × S × C, each as B × heads × S × C/heads."""
        return self._split(self.k_proj(memory)), self._split(self.v_proj(memory))

    def forward(self, x: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None) -> Tensor:
        """`visible` says which of the S keys each of the T rows of `x` may see, as B × 1 × T × S."""
        dropout = self.dropout.p if self.dropout.training else 0.0
        heads = F.scaled_dot_product_attention(self._split(self.q_proj(x)), keys, values, visible, dropout)
        return self.out_proj(heads.transpose(1, 2).flatten(2))

    def weights(self, x: Tensor, keys: Tensor, visible: Tensor) -> Tensor:
        """Where `forward` looks, B × T × S, as the mean of the heads."""
        scores = self._split(self.q_proj(x)) @ keys.transpose(2, 3) * keys.size(3) ** -0.5
        return scores.masked_fill(~visible, -torch.inf).softmax(3).mean(1)

    def _split(self, x: Tensor) -> Tensor:
        return x.unflatten(2, (self._heads, -1)).transpose(1, 2)
