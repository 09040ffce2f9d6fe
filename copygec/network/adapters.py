"""Low-rank adapters (Hu et al. 2021): y = W·x + b + up(down(x)), with W and b frozen.

Frozen weights are buffers that `state_dict` leaves out, so a checkpoint holds only what was trained.
"""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.precision import Product, frozen_product


class FrozenLinear(nn.Module):
    """It needs `load` or `pack` before use. Packing one at a time keeps BERT from filling the memory."""

    weight: Tensor
    bias: Tensor

    def __init__(
        self, read_weight: Callable[[], Tensor], bias: Tensor, precision: str, rank: int = 0
    ) -> None:
        super().__init__()
        self._read_weight = read_weight
        self.register_buffer("bias", bias, persistent=False)
        self._precision = precision
        self._product: Product | None = None
        self._is_packed = False
        self.down = nn.Linear(read_weight().size(1), rank, bias=False) if rank else None
        self.up = nn.Linear(rank, len(bias), bias=False) if rank else None
        if self.up:
            nn.init.zeros_(self.up.weight)

    def load(self) -> None:
        self.register_buffer("weight", self._read_weight().to(self.bias, copy=True), persistent=False)
        del self._read_weight  # It may hold on to a whole file.

    def forward(self, x: Tensor) -> Tensor:
        """N × in gives N × out."""
        if self._product is None and x.is_cpu:
            self._product = frozen_product(self.weight, self.bias, self._precision)
        y = (
            self._product(x)
            if self._product and (x.is_cpu or self._is_packed)
            else F.linear(x, self.weight, self.bias)
        )
        return y.add_(self.up(self.down(x))) if self.down and self.up else y

    @torch.no_grad()
    def fold(self) -> None:
        """Fold the adapter into the weight. Nothing can be trained after this."""
        if self.down and self.up:
            self.weight.addmm_(self.up.weight, self.down.weight)
            self.down = self.up = self._product = None

    def pack(self) -> None:
        """Load, fold, and keep the weight only as its product needs it, on the device where it is now."""
        self.load()
        self.fold()
        self._product = frozen_product(self.weight, self.bias, self._precision, differentiable=False)
        self._is_packed = True
        del self.weight


class FrozenNorm(nn.Module):
    weight: Tensor
    bias: Tensor

    def __init__(self, weight: Tensor, bias: Tensor, eps: float) -> None:
        super().__init__()
        self.register_buffer("weight", weight, persistent=False)
        self.register_buffer("bias", bias, persistent=False)
        self._eps = eps

    def forward(self, x: Tensor) -> Tensor:
        return F.layer_norm(x, self.weight.shape, self.weight, self.bias, self._eps)
