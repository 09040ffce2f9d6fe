"""Matrix products in the fastest number format that the processor has."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

logger = logging.getLogger(__name__)

PRECISIONS = ["auto", "float32", "bfloat16", "int8"]
Product = Callable[[Tensor], Tensor]
# Adding this to a float32 leaves it rounded and raised by 128 in the low bits, far faster than a cast.
_RAISED_ROUNDER = torch.tensor(1.5 * 2**23 + 128)


def has_bfloat16() -> bool:
    """Without these instructions, bfloat16 is emulated and slower than float32."""
    return _cpu_has("_is_avx512_bf16_supported")


def _cpu_has(probe: str) -> bool:
    """torch's probes are private, and a release may drop one."""
    return bool(getattr(torch.cpu, probe, bool)())


@cache
def has_int8() -> bool:
    """The int8 calls are private too, so they are tried on a product whose answer is known."""
    try:
        weight, x = torch.tensor([[1.0, -1, 0, 1]] * 2), torch.tensor([[1.0, -1, 1, 1]])
        product, scales = _Int8Matrix(weight).times(x)
        return torch.allclose(product * scales, torch.tensor(3.0), atol=0.05)
    except (AttributeError, RuntimeError, TypeError):
        return False


def fastest() -> str:
    """int8 has twice bfloat16's rate, which pays for the rounding unless AMX makes products nearly free."""
    if _cpu_has("_is_amx_tile_supported") and has_bfloat16():
        return "bfloat16"
    is_x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    return "int8" if is_x86 and has_int8() else "float32"


@cache
def _say_int8_is_missing() -> None:
    logger.warning("copygec: using float32, since this torch has no int8 products that work here")


@contextmanager
def mixed_precision() -> Iterator[None]:
    """Products in bfloat16 on a CPU. torch's fused attention is slow in it, so the plain one is used."""
    with torch.autocast("cpu", torch.bfloat16), sdpa_kernel(SDPBackend.MATH):
        yield


def frozen_product(weight: Tensor, bias: Tensor, precision: str, differentiable: bool = True) -> Product:
    """x ↦ x·weightᵀ + bias for float32 rows, with a gradient for x alone, if any."""
    if precision == "auto":
        precision = fastest() if weight.is_cpu else "float32"
    if precision == "int8" and has_int8():
        return _Int8Linear(weight, bias, differentiable)
    if precision == "int8":
        _say_int8_is_missing()
        precision = "float32"
    dtype = getattr(torch, precision)
    weight, bias = weight.to(dtype), bias.to(dtype)
    return lambda x: F.linear(x.to(dtype), weight, bias).float()


class _Int8Matrix:
    """Each weight row and each input row has its own scale, so a sentence is untouched by its batch.

    Weights take 7 bits: AVX2 adds pairs of products in 16 bits, and 2 × 255 × 63 just fits.
    """

    def __init__(self, weight: Tensor) -> None:
        self._scales = torch.maximum(weight.amax(1), -weight.amin(1)).clamp_min(1e-12) / 63
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        levels = (weight / self._scales[:, None]).round_().to(torch.int8).contiguous()
        # Inputs are raised by 128 to be unsigned. oneDNN could take that off, but sums the weights each time.
        self._offset = -128 * levels.sum(1, dtype=torch.float32) * self._scales
        self._packed = torch.ops.onednn.qlinear_prepack(levels, None)

    def times(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The product, less the scale of each row of x; and those scales."""
        scales = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True)).clamp_min(1e-20) / 127
        levels = torch.addcmul(_RAISED_ROUNDER, x, scales.reciprocal()).view(torch.int32).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            levels,
            1.0,
            0,
            self._packed,
            self._scales,
            self._zeros,
            self._offset,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        return product, scales


class _Int8Linear:
    def __init__(self, weight: Tensor, bias: Tensor, differentiable: bool) -> None:
        self._weight = weight if differentiable else None
        self.bias = bias
        self.matrix = _Int8Matrix(weight)

    @cached_property
    def transposed(self) -> _Int8Matrix:
        assert self._weight is not None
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


def without_cudnn() -> None:
    """For a process of our own. cuDNN plans afresh for each shape, and every batch of text has a new one."""
    torch.backends.cudnn.enabled = False
    torch.backends.cuda.enable_cudnn_sdp(False)
