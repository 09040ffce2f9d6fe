"""A decoder's stack of LSTM, GRU or plain cells, taken one step at a time.

The cells follow torch's equations. They are written out so that the inputs known in advance can be multiplied
for all steps at once, which torch's own cells don't allow.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from copygec.research.recurrent.residuals import connect

State = Sequence[Sequence[Tensor]]
"""For each layer, h and c, both B × H. Only an LSTM changes c."""

_GATES = {"lstm": 4, "gru": 3, "rnn": 1}


class Cell(nn.Module):
    def __init__(self, kind: str, inputs: int, width: int) -> None:
        super().__init__()
        self._kind = kind
        self.input = nn.Linear(inputs, _GATES[kind] * width)
        self.recurrent = nn.Linear(width, _GATES[kind] * width)

    def forward(self, projected: Tensor, h: Tensor, c: Tensor) -> tuple[Tensor, Tensor]:
        """`projected` is `self.input` of this step's input."""
        recurrent = self.recurrent(h)
        if self._kind == "rnn":
            return torch.tanh(projected + recurrent), c
        if self._kind == "gru":
            (x_reset, x_keep, x_new), (h_reset, h_keep, h_new) = projected.chunk(3, 1), recurrent.chunk(3, 1)
            new = torch.tanh(x_new + torch.sigmoid(x_reset + h_reset) * h_new)
            return torch.lerp(new, h, torch.sigmoid(x_keep + h_keep)), c
        write, keep, new, read = (projected + recurrent).chunk(4, 1)
        c = torch.addcmul(keep.sigmoid() * c, write.sigmoid(), new.tanh())
        return read.sigmoid() * c.tanh(), c


class CellStack(nn.Module):
    def __init__(self, kind: str, inputs: int, width: int, depth: int, residual: str, dropout: float) -> None:
        super().__init__()
        self.gates = _GATES[kind] * width
        self._residual = residual
        self.cells: Any = nn.ModuleList(Cell(kind, width if i else inputs, width) for i in range(depth))
        self.dropout = nn.Dropout(dropout)

    def project(self, x: Tensor) -> Tensor:
        """The first layer's share of any number of steps."""
        return self.cells[0].input(x)

    def forward(self, projected: Tensor, state: State) -> tuple[Tensor, State]:
        inputs: list[Tensor] = []
        after = []
        for cell, (h, c) in zip(self.cells, state, strict=True):
            h, c = cell(cell.input(self.dropout(inputs[-1])) if inputs else projected, h, c)
            inputs.append(connect(self._residual, h, inputs))
            after.append((h, c))
        return inputs[-1], after


def as_tensor(state: State) -> Tensor:
    """B × layers × 2 × H."""
    return torch.stack([part for layer in state for part in layer], 1).unflatten(1, (-1, 2))


def as_state(tensor: Tensor) -> State:
    return [layer.unbind(1) for layer in tensor.unbind(1)]
