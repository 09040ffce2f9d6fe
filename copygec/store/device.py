"""Choosing the processor or card to correct on."""

import logging
import warnings

import torch

from copygec.errors import InputError
from copygec.network.precision import PRECISIONS

logger = logging.getLogger(__name__)


def choose_device(name: str, precision: str) -> torch.device:
    """`auto` is a CUDA card that works, or else the CPU. Any other name is torch's."""
    if precision not in PRECISIONS:
        raise InputError(f"the precision must be one of {', '.join(PRECISIONS)}, not {precision!r}")
    if name == "auto":
        if precision == "int8" or not torch.cuda.is_available():
            return torch.device("cpu")
        if fault := _fault("cuda"):
            logger.warning("copygec: using the CPU, since this torch can't run on the GPU (%s)", fault)
        return torch.device("cpu" if fault else "cuda")
    if fault := _fault(name):
        raise InputError(f"the device {name!r} can't be used ({fault}); try --device cpu")
    if precision == "int8" and torch.device(name).type != "cpu":
        raise InputError("int8 is for a CPU; use another --precision, or --device cpu")
    return torch.device(name)


def _fault(name: str) -> str | None:
    """Why a device can't compute. torch calls a card available even if it has no kernels for it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            x = torch.ones(2, 2, device=name)
            (x @ x).sum().item()
    except Exception as error:  # Each back end has its own.
        return str(error).strip().partition("\n")[0].partition(". ")[0] or type(error).__name__
    return None
