"""`attention_rnn`'s decoder."""

from argparse import Namespace
from typing import Any

import torch
from fairseq.data import Dictionary
from torch import Tensor, nn

from copygec.research.recurrent.cell_stack import CellStack, as_state, as_tensor
from copygec.research.recurrent.encoder import Encoded
from copygec.research.recurrent.stepwise import Carried, StepwiseDecoder


class SequenceDecoder(StepwiseDecoder):
    def __init__(self, args: Namespace, dictionary: Dictionary, encoder_width: int) -> None:
        super().__init__(args, dictionary, encoder_width)
        self._depth = args.decoder_layers
        self._joins_source = args.attention == "none-input"
        inputs = args.decoder_embed_dim + (encoder_width if self._joins_source else 0)
        self.stack = CellStack(
            args.decoder_cell, inputs, self.width, self._depth, args.decoder_residual, args.dropout
        )
        feeds = self.attention and args.input_feeding
        self.feed = nn.Linear(self.width, self.stack.gates, bias=False) if feeds else None
        parts = 0 if args.first_state == "zero" else 2 if args.decoder_cell == "lstm" else 1  # h, then c
        self.bridges = nn.ModuleList(nn.Linear(encoder_width, self._depth * self.width) for _ in range(parts))

    def forward(
        self,
        prev_output_tokens: Tensor,
        encoder_out: Encoded,
        incremental_state: dict[str, Any] | None = None,
    ) -> tuple[Tensor, dict[str, None]]:
        tokens = prev_output_tokens if incremental_state is None else prev_output_tokens[:, -1:]
        carried = self.get_incremental_state(incremental_state, "carried") or self._start(encoder_out)
        x = self.embed_tokens(tokens)
        if self._joins_source:
            x = torch.cat([x, encoder_out.final[:, -1, :1].expand(-1, x.size(1), -1)], 2)
        state, fed, keys = as_state(carried["state"]), carried["fed"], carried.get("keys")
        steps = []
        for projected in self.stack.project(self.dropout(x)).unbind(1):
            top, state = self.stack(projected + self.feed(fed) if self.feed else projected, state)
            if self.feed:
                top = fed = self.attend(top[:, None], keys, encoder_out).squeeze(1)
            steps.append(top)
        outputs = torch.stack(steps, 1)
        if not self.feed:  # No step needs the last one's attention, so all are done at once.
            outputs = self.attend(outputs, keys, encoder_out)
        if incremental_state is not None:
            carried |= {"state": as_tensor(state), "fed": fed}
            self.set_incremental_state(incremental_state, "carried", carried)
        return self.output(outputs), {"attn": None}

    def _start(self, encoded: Encoded) -> Carried:
        zeros = encoded.final.new_zeros(len(encoded.final), self._depth, self.width)
        parts = [bridge(encoded.final[:, -1, i]).view_as(zeros) for i, bridge in enumerate(self.bridges)]
        state = torch.stack([*parts, zeros, zeros][:2], 2)
        return {"state": state, "fed": zeros[:, 0], **self.keys(encoded)}
