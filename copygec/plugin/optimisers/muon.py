"""`copygec_muon`: Muon (Jordan et al. 2024) for the hidden matrices, and AdamW for all else.

A matrix's momentum is made nearly orthogonal, so that its rare directions learn as fast as its common ones.
The step is then scaled to the size of Adam's (Liu et al. 2025), and one --lr serves both.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from typing import Any

import torch
from fairseq.optim import LegacyFairseqOptimizer, register_optimizer
from torch import Tensor, nn

from copygec.network.precision import has_bfloat16

_MOMENTUM = 0.95
_ADAM_BETAS = 0.9, 0.98
_ADAM_STEP = 0.2  # The usual root mean square of Adam's step, at a rate of 1.
_MOST_OBLONG = 8  # A matrix more oblong than this is a gate or an adapter.
_TABLE = "table"


def mark_tables(model: nn.Module, args: Namespace) -> None:
    """Tell Muon which matrices are tables to look rows up in, since fairseq gives an optimiser no names.

    The mark is `param_group`, which fairseq carries over to the float32 copies that --fp16 updates.
    """
    if getattr(args, "optimizer", None) == "copygec_muon":
        for module in model.modules():
            if not isinstance(module, nn.Linear):
                for weight in module.parameters(recurse=False):
                    weight.param_group = _TABLE  # type: ignore[attr-defined]


def _is_hidden(weight: Tensor) -> bool:
    is_table = getattr(weight, "param_group", None) == _TABLE
    return weight.dim() == 2 and max(weight.shape) <= _MOST_OBLONG * min(weight.shape) and not is_table


def orthogonalise(matrix: Tensor) -> Tensor:
    """`matrix` with its singular values moved to about 1, by five Newton–Schulz steps."""
    if matrix.size(0) > matrix.size(1):
        return orthogonalise(matrix.T).T
    x = matrix / matrix.norm().clamp_min(1e-12)
    x = x.bfloat16() if x.is_cpu and has_bfloat16() else x
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.to(matrix.dtype)


def _muon_step(gradient: Tensor, state: dict[str, Any]) -> Tensor:
    if not state:
        state.update(mean=torch.zeros_like(gradient))
    mean = state["mean"].lerp_(gradient, 1 - _MOMENTUM)
    return orthogonalise(gradient.lerp(mean, _MOMENTUM)) * (_ADAM_STEP * max(gradient.shape) ** 0.5)


def _adam_step(gradient: Tensor, state: dict[str, Any]) -> Tensor:
    first, second = _ADAM_BETAS
    if "square" not in state:
        state.update(step=0, mean=torch.zeros_like(gradient), square=torch.zeros_like(gradient))
    step = state["step"] = state["step"] + 1
    mean = state["mean"].lerp_(gradient, 1 - first)
    square = state["square"].lerp_(gradient.square(), 1 - second)
    return mean / (1 - first**step) / (square / (1 - second**step)).sqrt_().add_(1e-8)


class _Muon(torch.optim.Optimizer):
    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"]:
                if weight.grad is not None:
                    step = (_muon_step if _is_hidden(weight) else _adam_step)(weight.grad, self.state[weight])
                    weight.mul_(1 - group["lr"] * group["weight_decay"]).sub_(step, alpha=group["lr"])


@register_optimizer("copygec_muon")
class Muon(LegacyFairseqOptimizer):
    def __init__(self, args: Namespace, params: Iterable[torch.nn.Parameter]) -> None:
        super().__init__(args)
        self._optimizer = _Muon(params, self.optimizer_config)

    @staticmethod
    def add_args(parser: ArgumentParser) -> None:
        parser.add_argument("--weight-decay", type=float, default=0.0, help="decoupled, as in AdamW")
        parser.set_defaults(fp16_no_flatten_grads=True)  # --fp16 would join every matrix into one vector.

    @property
    def optimizer_config(self) -> dict[str, Any]:
        return {"lr": self.args.lr[0], "weight_decay": self.args.weight_decay}
