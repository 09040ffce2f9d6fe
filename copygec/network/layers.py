"""The Transformer's layers. They compute what fairseq's do, from the same flags and parameter names.

States are B × T × C throughout.
"""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.attention import Attention
from copygec.network.window import Window

Block = Callable[[Tensor], Tensor]

_ACTIVATIONS: dict[str, Block] = {
    "relu": torch.relu_,
    "gelu": F.gelu,
    "gelu_accurate": partial(F.gelu, approximate="tanh"),
    "gelu_fast": partial(F.gelu, approximate="tanh"),
    "tanh": torch.tanh,
    "linear": nn.Identity(),
}


class _Layer(nn.Module):
    fc1: nn.Linear
    fc2: nn.Linear

    def __init__(self, args: Namespace, normalize_before: bool) -> None:
        super().__init__()
        self.dropout = nn.Dropout(args.dropout)
        self.activation_dropout = nn.Dropout(args.activation_dropout or getattr(args, "relu_dropout", 0))
        self._activation = _ACTIVATIONS[str(args.activation_fn)]
        self._normalize_before = normalize_before

    def _residual(self, x: Tensor, norm: nn.LayerNorm, block: Block) -> Tensor:
        if self._normalize_before:
            return x + self.dropout(block(norm(x)))
        return norm(x + self.dropout(block(x)))

    def _feed_forward(self, x: Tensor) -> Tensor:
        return self.fc2(self.activation_dropout(self._activation(self.fc1(x))))


class EncoderLayer(_Layer):
    def __init__(self, args: Namespace) -> None:
        super().__init__(args, args.encoder_normalize_before)
        width, hidden = args.encoder_embed_dim, args.encoder_ffn_embed_dim
        self.self_attn = Attention(width, args.encoder_attention_heads, args.attention_dropout)
        self.self_attn_layer_norm = nn.LayerNorm(width)
        self.fc1, self.fc2 = nn.Linear(width, hidden), nn.Linear(hidden, width)
        self.final_layer_norm = nn.LayerNorm(width)

    def forward(self, x: Tensor, is_pad: Tensor) -> Tensor:
        attention, visible = self.self_attn, ~is_pad[:, None, None]
        x = self._residual(
            x, self.self_attn_layer_norm, lambda y: attention(y, *attention.remember(y), visible)
        )
        return self._residual(x, self.final_layer_norm, self._feed_forward)


class DecoderLayer(_Layer):
    def __init__(self, args: Namespace) -> None:
        super().__init__(args, args.decoder_normalize_before)
        width, hidden = args.decoder_embed_dim, args.decoder_ffn_embed_dim
        self.self_attn = Attention(width, args.decoder_attention_heads, args.attention_dropout)
        self.self_attn_layer_norm = nn.LayerNorm(width)
        self.encoder_attn = Attention(width, args.decoder_attention_heads, args.attention_dropout)
        self.encoder_attn_layer_norm = nn.LayerNorm(width)
        self.fc1, self.fc2 = nn.Linear(width, hidden), nn.Linear(hidden, width)
        self.final_layer_norm = nn.LayerNorm(width)
        self._self_attends_to_source = args.cross_self_attention

    def forward(
        self, x: Tensor, memory: Tensor | None, is_pad: Tensor | None, window: Window | None = None
    ) -> Tensor:
        """`x` is the whole output so far, or the steps of a `window`. `memory` is the encoder's states."""
        x = self._residual(x, self.self_attn_layer_norm, lambda y: self._to_output(y, memory, is_pad, window))
        if memory is not None and is_pad is not None:
            x = self._residual(
                x, self.encoder_attn_layer_norm, lambda y: self._to_source(y, memory, is_pad, window)
            )
        return self._residual(x, self.final_layer_norm, self._feed_forward)

    def _to_output(
        self, x: Tensor, memory: Tensor | None, is_pad: Tensor | None, window: Window | None
    ) -> Tensor:
        keys, values = self.self_attn.remember(x)
        if window:
            keys, values = window.record((self, "keys"), keys), window.record((self, "values"), values)
        seen = torch.arange(keys.size(2), device=x.device)
        # Outputs are padded on the right, so hiding the future also hides their padding.
        visible = seen <= (window.steps if window else seen[None])[:, None, :, None]
        if self._self_attends_to_source and memory is not None and is_pad is not None:
            source_keys, source_values = self.self_attn.remember(memory)
            keys, values = torch.cat([source_keys, keys], 2), torch.cat([source_values, values], 2)
            visible = (
                F.pad(visible, (is_pad.size(1), 0), value=True)
                & ~F.pad(is_pad, (0, len(seen)))[:, None, None]
            )
        return self.self_attn(x, keys, values, visible)

    def _to_source(self, x: Tensor, memory: Tensor, is_pad: Tensor, window: Window | None) -> Tensor:
        cache = window.cache if window else {}
        if (self, "source keys") not in cache:
            cache[self, "source keys"], cache[self, "source values"] = self.encoder_attn.remember(memory)
        keys, values = cache[self, "source keys"], cache[self, "source values"]
        return self.encoder_attn(x, keys, values, ~is_pad[:, None, None])


class Stack(nn.ModuleList):
    """Layers, of which training skips each with the probability `layerdrop` (Fan et al. 2019)."""

    def __init__(self, layers: Iterable[nn.Module], layerdrop: float) -> None:
        super().__init__(layers)
        self._layerdrop = layerdrop

    def drawn(self) -> Iterator[nn.Module]:
        drops = self.training and self._layerdrop > 0
        return (layer for layer in self if not drops or torch.rand(()) > self._layerdrop)
