"""`copygec_rmsprop`: RMSProp, which Seq2Tree's recipe uses and fairseq lacks."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any

import torch
from fairseq.optim import LegacyFairseqOptimizer, register_optimizer


@register_optimizer("copygec_rmsprop")
class RmsProp(LegacyFairseqOptimizer):
    def __init__(self, args: Namespace, params: Iterable[torch.nn.Parameter]) -> None:
        super().__init__(args)
        self._optimizer = torch.optim.RMSprop(params, **self.optimizer_config)

    @staticmethod
    def add_args(parser: ArgumentParser) -> None:
        parser.add_argument("--rmsprop-decay", type=float, default=0.95, help="of the mean squared gradient")

    @property
    def optimizer_config(self) -> dict[str, Any]:
        return {"lr": self.args.lr[0], "alpha": self.args.rmsprop_decay}
