"""Scores for corrections. Nothing here imports torch or fairseq.

The names in `__all__` are the public interface. They load on first use, so that
`python -m copygec.m2score` starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from copygec.scoring.annotation import annotate, corrected_text
    from copygec.scoring.cged.diagnoses import Diagnosis, read_cged
    from copygec.scoring.counts import Comparison, Counts
    from copygec.scoring.m2 import Sentence, format_m2, read_m2
    from copygec.scoring.metrics import score_cged, score_chars, score_maxmatch, score_sentences
    from copygec.scoring.report.page import html_report
    from copygec.scoring.resampling import Estimate, bootstrap
    from copygec.scoring.score import Score

__all__ = [
    "Comparison",
    "Counts",
    "Diagnosis",
    "Estimate",
    "Score",
    "Sentence",
    "annotate",
    "bootstrap",
    "corrected_text",
    "format_m2",
    "html_report",
    "read_cged",
    "read_m2",
    "score_cged",
    "score_chars",
    "score_maxmatch",
    "score_sentences",
]

_MODULES = ["counts", "m2", "score", "cged.diagnoses", "annotation", "metrics", "resampling", "report.page"]


def __getattr__(name: str) -> object:
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f"{__name__}.{module}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
