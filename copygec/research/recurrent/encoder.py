"""The recurrent encoder of both architectures."""

from argparse import Namespace
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from fairseq.data import Dictionary
from fairseq.models import FairseqEncoder
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from copygec.research.recurrent.residuals import connect


class Encoded(NamedTuple):
    states: Tensor  # B × S × D, in the order of reading, padded on the right
    is_pad: Tensor  # B × S
    final: Tensor  # B × layers × 2 × D: each layer's last h and c. A GRU has h twice.


class RecurrentEncoder(FairseqEncoder):
    def __init__(self, args: Namespace, dictionary: Dictionary) -> None:
        super().__init__(dictionary)
        embed, hidden = args.encoder_embed_dim, args.encoder_hidden_size
        both_ways = args.encoder_direction == "both"
        self.width = hidden * (2 if both_ways else 1)
        self._is_reversed = args.encoder_direction == "reversed"
        self._residual = args.encoder_residual
        self.embed_tokens = nn.Embedding(len(dictionary), embed, dictionary.pad())
        self.convolution = nn.Conv1d(embed, embed, 2) if args.encoder_convolution else None
        self.dropout = nn.Dropout(args.dropout)
        self._word_dropout = args.word_dropout
        network = {"lstm": nn.LSTM, "gru": nn.GRU}[args.encoder_cell]
        self.layers = nn.ModuleList(
            network(self.width if i else embed, hidden, batch_first=True, bidirectional=both_ways)
            for i in range(args.encoder_layers)
        )

    def forward(self, src_tokens: Tensor, src_lengths: Tensor | None = None, **_: Any) -> Encoded:
        tokens, is_pad = self._in_reading_order(src_tokens)
        if self.training and self._word_dropout:
            is_dropped = torch.rand(tokens.shape, device=tokens.device) < self._word_dropout
            tokens = tokens.masked_fill(is_dropped & (tokens != self.dictionary.eos()), self.dictionary.unk())
        x = self.embed_tokens(tokens).masked_fill(is_pad[..., None], 0)
        if self.convolution:  # Each position joins the next; the last one joins zeros.
            x = self.convolution(F.pad(x.transpose(1, 2), (0, 1))).transpose(1, 2)
        # Packing is slow on a CPU, and most of fairseq's batches have sources of one length.
        lengths = (~is_pad).sum(1).cpu() if is_pad.any() else None
        inputs: list[Tensor] = []
        finals = []
        for layer in self.layers:
            output, final = _read(layer, self.dropout(x), lengths)
            x = connect(self._residual, output, inputs)
            inputs.append(x)
            finals.append(final)
        return Encoded(x, is_pad, torch.stack(finals, 1))

    def _in_reading_order(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """fairseq may pad on either side."""
        tokens = tokens.flip(1) if self._is_reversed else tokens
        is_pad, order = (tokens == self.dictionary.pad()).sort(dim=1, stable=True)
        longest = int((~is_pad).sum(1).max())
        return tokens.gather(1, order)[:, :longest], is_pad[:, :longest]

    def reorder_encoder_out(self, encoder_out: Encoded, new_order: Tensor) -> Encoded:
        return Encoded(*(part.index_select(0, new_order) for part in encoder_out))


def _read(layer: nn.Module, x: Tensor, lengths: Tensor | None) -> tuple[Tensor, Tensor]:
    if lengths is None:
        output, state = layer(x)
    else:
        packed, state = layer(pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False))
        output, _ = pad_packed_sequence(packed, batch_first=True)
    parts = torch.stack(state if isinstance(state, tuple) else (state, state))  # 2 × directions × B × H
    return output, parts.permute(2, 0, 1, 3).flatten(2)
