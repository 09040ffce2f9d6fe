"""BERT's layers (Devlin et al. 2019), run on a batch's real tokens only, as rows of one matrix."""

from functools import partial
from itertools import groupby

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.adapters import FrozenLinear, FrozenNorm
from copygec.network.bert_files import BertFiles

# Widened rows are the largest buffers. Made a few at a time, they leave fewer holes in the heap.
_WIDE_ROWS = 256


def _attend(qkv: Tensor, heads: int, is_real: Tensor | None = None) -> Tensor:
    """B × S × 3C gives B × S × C."""
    query, key, value = qkv.unflatten(2, (3, heads, -1)).permute(2, 0, 3, 1, 4)
    mask = None if is_real is None else is_real[:, None, None]
    return F.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)


class Packing:
    """Where the N real tokens of a B × S batch lie."""

    def __init__(self, is_real: Tensor) -> None:
        self._is_real = is_real
        self._index = is_real.flatten().nonzero().flatten()
        self._runs = [(len(list(run)), length) for length, run in groupby(is_real.sum(1).tolist())]

    def pack(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self._index)

    def unpack(self, rows: Tensor) -> Tensor:
        padded = rows.new_zeros(self._is_real.numel(), rows.size(1)).index_copy_(0, self._index, rows)
        return padded.unflatten(0, self._is_real.shape)

    def attend(self, qkv: Tensor, heads: int) -> Tensor:
        if not qkv.is_cpu:
            return self.pack(_attend(self.unpack(qkv), heads, self._is_real))
        # Padding would change the last bits of a sum, which rounding to int8 or bfloat16 then magnifies.
        parts = zip(qkv.split([count * length for count, length in self._runs]), self._runs, strict=True)
        return torch.cat([_attend(part.unflatten(0, run), heads).flatten(0, 1) for part, run in parts])


class BertLayer(nn.Module):
    def __init__(self, files: BertFiles, index: int, precision: str, trained: bool, rank: int) -> None:
        """A trained layer has adapters of `rank`, or is trained in full if that is 0."""
        super().__init__()

        def linear(*names: str) -> nn.Module:
            def read(part: str) -> Tensor:
                tensors = [files.mapped(f"encoder.layer.{index}.{name}.{part}") for name in names]
                return torch.cat(tensors) if len(tensors) > 1 else tensors[0]

            bias = read("bias").to(torch.float32, copy=True)
            if not trained or rank:
                return FrozenLinear(partial(read, "weight"), bias, precision, rank if trained else 0)
            weight = read("weight")
            full = nn.Linear(weight.size(1), weight.size(0))
            full.load_state_dict({"weight": weight, "bias": bias})
            return full

        def norm(name: str) -> nn.Module:
            affine = files.affine(f"encoder.layer.{index}.{name}.LayerNorm")
            return FrozenNorm(*affine, files.config["layer_norm_eps"])

        self._heads = files.config["num_attention_heads"]
        self.qkv = linear("attention.self.query", "attention.self.key", "attention.self.value")
        self.merge = linear("attention.output.dense")
        self.attention_norm = norm("attention.output")
        self.widen = linear("intermediate.dense")
        self.narrow = linear("output.dense")
        self.output_norm = norm("output")

    def forward(self, x: Tensor, packing: Packing) -> Tensor:
        # In place, since a new buffer costs about as much as the arithmetic.
        x = self.attention_norm(self.merge(packing.attend(self.qkv(x), self._heads)).to(x.dtype).add_(x))
        if x.is_cpu and not torch.is_grad_enabled():
            return torch.cat([self._feed_forward(rows) for rows in x.split(_WIDE_ROWS)])
        return self._feed_forward(x)

    def _feed_forward(self, x: Tensor) -> Tensor:
        wide = self.widen(x)
        wide = F.gelu(wide) if wide.requires_grad else torch.ops.aten.gelu_(wide)
        return self.output_norm(self.narrow(wide).to(x.dtype).add_(x))
