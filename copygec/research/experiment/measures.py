"""An experiment's test set, and the score of an output on it, from 0 to 100."""

import sys
from collections.abc import Sequence
from pathlib import Path

from copygec.errors import InputError
from copygec.research.experiment.plan import EDIT_METRICS
from copygec.research.recurrent.parsing.arguments import Lexicon
from copygec.research.recurrent.parsing.corpus import read_examples
from copygec.research.recurrent.parsing.forms import same_form
from copygec.scoring.m2 import looks_like_m2, parse_m2
from copygec.scoring.metrics import Reference, score_chars, score_maxmatch
from copygec.scoring.score import Score
from copygec.text.alignment import align
from copygec.text.edits import apply_edits
from copygec.text.files import read_lines
from copygec.text.table import read_pairs

UNKNOWN = "\ufffd"
"""Stands for fairseq's <unk>, so that it counts as one character."""


class HeldOutSet:
    def __init__(self, path: Path, metric: str, lexicon: str = "") -> None:
        """A parser that was trained with a lexicon is scored on masked forms."""
        self._metric = metric
        lines = list(read_lines(path))
        self._sentences = parse_m2(lines, path) if looks_like_m2(lines) else []
        self._pairs = [] if self._sentences else [(r.source, r.references) for r in read_pairs(path)]
        if lexicon:
            masked = read_examples(path, sys.maxsize, sys.maxsize, Lexicon.read(Path(lexicon)))
            self._pairs = [(" ".join(question), (" ".join(form),)) for question, form in masked]
        self.sources = ["".join(s.tokens) for s in self._sentences] + [source for source, _ in self._pairs]
        if not self.sources:
            raise InputError("holds no sentences", path)
        if metric != "chars" and bool(self._sentences) != (metric == "maxmatch"):
            needed = "an M2 file" if metric == "maxmatch" else "lines of a source, a tab and a reference"
            raise InputError(f"the metric {metric} needs {needed}", path)

    def edit_score(self, outputs: Sequence[str]) -> Score:
        """Under maxmatch or chars, with each sentence's counts for the paired test."""
        if self._metric == "maxmatch":
            return score_maxmatch(outputs, self._sentences, raw=True)
        references: list[Reference] = [*self._sentences, *self._pairs]
        return score_chars(outputs, references)

    def score(self, outputs: Sequence[str]) -> float:
        if self._metric in EDIT_METRICS:
            return 100 * self.edit_score(outputs).f
        gold = [references for _, references in self._pairs]
        if self._metric == "bleu":
            from sacrebleu import corpus_bleu

            # sacreBLEU wants equally many references for each sentence, and a repeated one changes nothing.
            streams = [[each[n % len(each)] for each in gold] for n in range(max(map(len, gold)))]
            return float(corpus_bleu(outputs, streams).score)
        matches = (any(same_form(a, b) for b in each) for a, each in zip(outputs, gold, strict=True))
        return 100 * sum(matches) / len(gold)


def without_unknown(source: str, output: str) -> str:
    """The output, less each edit that writes an unknown token."""
    return apply_edits(source, (edit for edit in align(source, output) if UNKNOWN not in edit.replacement))
