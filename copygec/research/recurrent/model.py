"""What `attention_rnn` and `seq2tree` share as fairseq models."""

from argparse import ArgumentParser, Namespace
from collections.abc import MutableMapping
from typing import Any

import torch
from fairseq.models import FairseqEncoderDecoderModel
from torch import Tensor, nn

from copygec.errors import InputError, as_one_line
from copygec.store.upgrading import RECURRENT_FORMAT, upgrade_recurrent


class RecurrentModel(FairseqEncoderDecoderModel):
    def __init__(self, args: Namespace, encoder: nn.Module, decoder: nn.Module) -> None:
        super().__init__(encoder, decoder)
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -args.uniform_init, args.uniform_init)
        self.register_buffer("format", torch.tensor([RECURRENT_FORMAT]))

    @staticmethod
    def add_args(parser: ArgumentParser) -> None:
        parser.add_argument(
            "--attention", choices=["additive", "multiplicative", "dot", "none-state", "none-input"]
        )
        parser.add_argument(
            "--attention-dim", type=int, metavar="N", help="the width that scores are taken in"
        )
        parser.add_argument(
            "--dropout", type=float, metavar="P", help="on each layer's input, and the output"
        )
        parser.add_argument(
            "--word-dropout", type=float, metavar="P", help="make source words unknown in training"
        )
        parser.add_argument("--uniform-init", type=float, metavar="R", help="draw every weight from -R to R")

    def forward(self, src_tokens: Tensor, src_lengths: Tensor, prev_output_tokens: Tensor) -> Any:
        return self.decoder(prev_output_tokens, self.encoder(src_tokens, src_lengths))

    def upgrade_state_dict_named(self, state_dict: MutableMapping[str, Tensor], name: str) -> None:
        """fairseq calls this before it loads any weights."""
        with as_one_line():
            upgrade_recurrent(state_dict)


def check_sizes(args: Namespace, *names: str) -> None:
    for name in names:
        if getattr(args, name) < 1:
            raise InputError(f"--{name.replace('_', '-')} must be 1 or more")
    for flag, rate in ("--dropout", args.dropout), ("--word-dropout", args.word_dropout):
        if not 0 <= rate < 1:
            raise InputError(f"{flag} must be at least 0 and less than 1")
