"""The Transformer's encoder, and what any encoder hands to the decoder."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.bigrams import Bigrams
from copygec.network.dictionary import Dictionary
from copygec.network.embedding import SharedEmbedding, places, position_table
from copygec.network.layers import EncoderLayer, Stack
from copygec.network.local_context import LocalContextLayer


class Encoded(NamedTuple):
    source: Tensor  # B × S, the tokens that can be copied
    is_pad: Tensor  # B × S
    states: Tensor  # B × S × C
    bert_states: Tensor | None = None  # B × S × BERT's width

    def select(self, rows: Tensor) -> "Encoded":
        return Encoded._make(None if part is None else part.index_select(0, rows) for part in self)

    @staticmethod
    def join(parts: Sequence["Encoded"], source: Tensor, pad: int) -> "Encoded":
        """`source`, which is padded on the right, from its consecutive batches."""

        def joined(states: list[Tensor]) -> Tensor:
            return torch.cat([F.pad(each, (0, 0, 0, source.size(1) - each.size(1))) for each in states])

        bert = [part.bert_states for part in parts if part.bert_states is not None]
        return Encoded(
            source, source == pad, joined([p.states for p in parts]), joined(bert) if bert else None
        )


class CopyEncoder(nn.Module):
    def __init__(self, args: Namespace, dictionary: Dictionary, embedding: SharedEmbedding) -> None:
        super().__init__()
        width, self.longest = args.encoder_embed_dim, args.max_source_positions
        self.dictionary = dictionary
        self.register_buffer("version", torch.tensor([3.0]))  # Checkpoints have it, from fairseq.
        self.embed_tokens = embedding
        self.embed_scale = 1.0 if args.no_scale_embedding else width**0.5
        self.embed_positions = (
            None
            if args.no_token_positional_embeddings
            else position_table(width, self.longest, dictionary.pad(), args.encoder_learned_pos)
        )
        self.layernorm_embedding = nn.LayerNorm(width) if args.layernorm_embedding else nn.Identity()
        self.dropout = nn.Dropout(args.dropout)
        self.quant_noise = nn.Linear(width, width, bias=False) if args.quant_noise_pq else nn.Identity()
        kind = LocalContextLayer if args.local_context else EncoderLayer
        self.layers = Stack((kind(args) for _ in range(args.encoder_layers)), args.encoder_layerdrop)
        self.layer_norm = nn.LayerNorm(width) if args.encoder_normalize_before else nn.Identity()
        self.bigrams = Bigrams(dictionary, args.bigrams, width) if args.bigrams else None

    def forward(self, src_tokens: Tensor, src_lengths: Tensor | None = None, **_: Any) -> Encoded:
        is_pad = src_tokens == self.dictionary.pad()
        x = self.embed_scale * self.embed_tokens(src_tokens)
        if self.bigrams:
            x = x + self.bigrams(src_tokens)
        if self.embed_positions:
            x = x + self.embed_positions(places(src_tokens, self.dictionary.pad())).to(x.dtype)
        x = self.quant_noise(self.dropout(self.layernorm_embedding(x))).masked_fill(is_pad[..., None], 0)
        for layer in self.layers.drawn():
            x = layer(x, is_pad)
        return Encoded(src_tokens, is_pad, self.layer_norm(x))
