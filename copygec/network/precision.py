"""Matrix products in the fastest number format that the processor has."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

PRECISIONS = ["auto", "float32", "bfloat16", "int8"]
Product = Callable[[Tensor], Tensor]
# Adding this to a float32 leaves it rounded in the low bits, several times faster than a cast to uint8.
_ROUNDER = 1.5 * 2**23


def has_bfloat16() -> bool:
    """Without these instructions, bfloat16 is emulated and slower than float32."""
    return bool(torch.cpu._is_avx512_bf16_supported())


@cache
def fastest() -> str:
    """int8 has twice bfloat16's rate, which pays for the rounding unless AMX makes products nearly free."""
    if torch.cpu._is_amx_tile_supported() and has_bfloat16():
        return "bfloat16"
    return "int8" if torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512") else "float32"


@contextmanager
def mixed_precision() -> Iterator[None]:
    """Products in bfloat16 on a CPU. torch's fused attention is slow in it, so the plain one is used."""
    with torch.autocast("cpu", torch.bfloat16), sdpa_kernel(SDPBackend.MATH):
        yield


def frozen_product(weight: Tensor, bias: Tensor, precision: str) -> Product:
    """x ↦ x·weightᵀ + bias for float32 rows on a CPU, with a gradient for x alone."""
    precision = fastest() if precision == "auto" else precision
    if precision == "int8":
        return _Int8Linear(weight, bias)
    dtype = getattr(torch, precision)
    weight, bias = weight.to(dtype), bias.to(dtype)
    return lambda x: F.linear(x.to(dtype), weight, bias).float()


class _Int8Matrix:
    """Each weight row and each input row has its own scale, so a sentence is untouched by its batch.

    Weights take 7 bits: AVX2 adds pairs of products in 16 bits, and 2 × 255 × 63 just fits.
    """

    def __init__(self, weight: Tensor) -> None:
        self._scales = weight.abs().amax(1).clamp_min(1e-12) / 63
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        levels = (weight / self._scales[:, None]).round().to(torch.int8).contiguous()
        self._packed = torch.ops.onednn.qlinear_prepack(levels, None)

    def times(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The product, less the scale of each row of x; and those scales."""
        scales = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True)).clamp_min(1e-20) / 127
        levels = (x * scales.reciprocal()).add_(_ROUNDER + 128).view(torch.int32).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            levels,
            1.0,
            128,
            self._packed,
            self._scales,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        return product, scales


class _Int8Linear:
    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self._weight = weight
        self.bias = bias
        self.matrix = _Int8Matrix(weight)

    @cached_property
    def transposed(self) -> _Int8Matrix:
        return _Int8Matrix(self._weight.T)

    def __call__(self, x: Tensor) -> Tensor:
        return _Int8Function.apply(x.float(), self)


class _Int8Function(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, linear: _Int8Linear) -> Tensor:
        ctx.linear = linear
        product, scales = linear.matrix.times(x)
        return torch.addcmul(linear.bias, product, scales, out=product)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        product, scales = ctx.linear.transposed.times(gradients[0].contiguous())
        return product.mul_(scales), None
