"""What both decoders share: attention, the output layer, and state that beam search can reorder."""

from argparse import Namespace
from typing import Any

import torch
from fairseq.data import Dictionary
from fairseq.models import FairseqIncrementalDecoder
from torch import Tensor, nn

from copygec.research.recurrent.attention import Attention
from copygec.research.recurrent.encoder import Encoded

Carried = dict[str, Tensor]
"""What one step hands to the next. The first dimension of each tensor is the batch."""


class StepwiseDecoder(FairseqIncrementalDecoder):
    def __init__(self, args: Namespace, dictionary: Dictionary, encoder_width: int) -> None:
        super().__init__(dictionary)
        self.width = width = args.decoder_hidden_size
        self.embed_tokens = nn.Embedding(len(dictionary), args.decoder_embed_dim, dictionary.pad())
        self.dropout = nn.Dropout(args.dropout)
        self.attention: Attention | None = None
        if not args.attention.startswith("none"):
            self.attention = Attention(args.attention, encoder_width, width, args.attention_dim)
            self.combine = nn.Linear(width + encoder_width, width, bias=False)
        self.output = nn.Linear(width, len(dictionary))

    def attend(self, states: Tensor, keys: Tensor | None, encoded: Encoded) -> Tensor:
        """dropout(tanh(W[h; context])), B × T × H. Without attention, dropout(h)."""
        if self.attention:
            states = torch.tanh(self.combine(torch.cat([states, self.attention(states, keys, encoded)], 2)))
        return self.dropout(states)

    def keys(self, encoded: Encoded) -> Carried:
        return {"keys": self.attention.key(encoded.states)} if self.attention else {}

    def reorder_incremental_state(self, incremental_state: dict[str, Any], new_order: Tensor) -> None:
        carried = self.get_incremental_state(incremental_state, "carried") or {}
        for name, tensor in carried.items():
            carried[name] = tensor.index_select(0, new_order)
