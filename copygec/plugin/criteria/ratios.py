"""Logging a ratio of two sums, which is not the mean of each batch's ratio."""

from collections.abc import Mapping, Sequence
from typing import Any

from fairseq.logging import metrics

Logs = Sequence[Mapping[str, Any]]


def total(logs: Logs, key: str) -> float:
    return float(sum(log.get(key, 0) for log in logs))


def log_ratio(name: str, part: float, whole: float) -> None:
    """fairseq averages values by weight, so the denominator as the weight gives Σ part / Σ whole."""
    metrics.log_scalar(name, part / whole if whole else 0.0, weight=whole, round=3)
