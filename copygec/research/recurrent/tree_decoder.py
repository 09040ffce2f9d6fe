"""Seq2Tree's decoder (Dong and Lapata 2016).

A subtree is one nonterminal, <n>, in its parent's sequence. It is decoded as a sequence of its own, from the
state that emitted that nonterminal, whose top h is also joined to each of its inputs.

The outputs line up with the flat form: `(` is <n>, and `)` is the end of a subtree. So fairseq's loss and
search work as they are. A whole form is decoded depth by depth, with the subtrees of one depth in one batch.
A search keeps a stack of parents instead, which gives the same result, since no subtree sees another.
"""

from argparse import Namespace
from typing import Any

import torch
from fairseq.data import Dictionary
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from copygec.research.recurrent.brackets import Brackets
from copygec.research.recurrent.cell_stack import CellStack, as_state, as_tensor
from copygec.research.recurrent.encoder import Encoded
from copygec.research.recurrent.stepwise import Carried, StepwiseDecoder


class TreeDecoder(StepwiseDecoder):
    def __init__(self, args: Namespace, dictionary: Dictionary, brackets: Brackets) -> None:
        super().__init__(args, dictionary, args.decoder_hidden_size)
        self._brackets = brackets
        self._is_smoothed = bool(getattr(args, "label_smoothing", 0))
        inputs = args.decoder_embed_dim + self.width
        self.stack = CellStack("lstm", inputs, self.width, args.decoder_layers, "none", args.dropout)

    def forward(
        self,
        prev_output_tokens: Tensor,
        encoder_out: Encoded,
        incremental_state: dict[str, Any] | None = None,
    ) -> tuple[Tensor, dict[str, None]]:
        carried = self.get_incremental_state(incremental_state, "carried") or self.keys(encoder_out)
        if incremental_state is None:
            states = self._by_depth(prev_output_tokens, encoder_out.final)
        else:
            states = self._one_step(prev_output_tokens, encoder_out.final, carried)
            self.set_incremental_state(incremental_state, "carried", carried)
        logits = self.output(self.attend(states, carried.get("keys"), encoder_out))
        if self._is_smoothed and incremental_state is None:  # A ruled-out token would make the loss infinite.
            return logits, {"attn": None}
        forbidden = self._brackets.forbidden(prev_output_tokens)[:, -logits.size(1) :]
        return logits.masked_fill(forbidden, -torch.inf), {"attn": None}

    def _run(self, tokens: Tensor, state: Tensor, parent: Tensor) -> Tensor:
        """The states after each of N × T `tokens`: N × T × layers × 2 × H."""
        x = torch.cat([self.dropout(self.embed_tokens(tokens)), parent[:, None].expand(*tokens.shape, -1)], 2)
        current, states = as_state(state), []
        for projected in self.stack.project(x).unbind(1):
            _, current = self.stack(projected, current)
            states.append(as_tensor(current))
        return torch.stack(states, 1)

    def _by_depth(self, tokens: Tensor, first: Tensor) -> Tensor:
        tops = first.new_zeros(*tokens.shape, self.width)
        above = first[:, None]
        for depth, subtrees in enumerate(self._brackets.by_depth(tokens)):
            steps = pad_sequence([torch.tensor(each.steps) for each in subtrees], True, -1).to(tokens.device)
            rows = tokens.new_tensor([each.row for each in subtrees])[:, None].expand_as(steps)
            start = above[tokens.new_tensor([each.parent for each in subtrees]).unbind(1)]
            parent = start[:, -1, 0] if depth else torch.zeros_like(start[:, -1, 0])
            above = self._run(tokens[rows, steps], start, parent)
            is_real = steps >= 0
            tops = tops.index_put((rows[is_real], steps[is_real]), above[:, :, -1, 0][is_real])
        return tops

    def _one_step(self, tokens: Tensor, first: Tensor, carried: Carried) -> Tensor:
        if "open" not in carried:  # The last state of each open subtree, by depth.
            carried["open"] = first[:, None].repeat(1, self._brackets.deepest + 1, 1, 1, 1)
        rows, last = torch.arange(len(tokens), device=tokens.device), tokens[:, -1:]
        # A wide beam can be filled with forbidden tokens, at a score of minus infinity.
        depth = self._brackets.depths(tokens)[:, -1].clamp(0, self._brackets.deepest)
        parents = carried["open"][rows, (depth - 1).clamp_min(0)]
        start = torch.where(
            (last == self._brackets.open)[..., None, None], parents, carried["open"][rows, depth]
        )
        states = self._run(last, start, parents[:, -1, 0] * (depth > 0)[:, None])
        carried["open"] = carried["open"].index_put((rows, depth), states[:, 0])
        return states[:, :, -1, 0]

    def max_positions(self) -> int:
        return self._brackets.longest + 1
