"""Reranking an n-best list: score = the model's score + weight · the mean log₂ probability of a token."""

from collections.abc import Sequence

import numpy as np

from copygec.research.lm.corpus import Corpus
from copygec.research.lm.model import Model
from copygec.research.lm.nbest import Candidate
from copygec.scoring.aligned_edits import Agreement, count_edits
from copygec.text.table import Record

WEIGHTS = [0, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2]
_LEAST_PROBABILITY = 1e-30  # An unsmoothed model gives 0.


class Reranker:
    def __init__(self, lists: Sequence[Sequence[Candidate]], model: Model) -> None:
        self._lists = lists
        texts = ([candidate.text] for candidates in lists for candidate in candidates)
        sentences = [next(iter(Corpus(text, model.unit, segment=True)), ()) for text in texts]
        lengths = np.array([len(sentence) + 1 for sentence in sentences])
        logs = np.log2(np.maximum(model.probabilities(model.encode(sentences)), _LEAST_PROBABILITY))
        means = np.add.reduceat(logs, lengths.cumsum() - lengths) / lengths
        self._fluency = np.split(means, np.cumsum([len(candidates) for candidates in lists])[:-1])

    def best(self, weight: float) -> list[str]:
        """On a tie, the earlier candidate."""
        return [
            candidates[int(np.argmax([each.score for each in candidates] + weight * fluency))].text
            for candidates, fluency in zip(self._lists, self._fluency, strict=True)
        ]

    def sweep(self, records: Sequence[Record]) -> dict[float, float]:
        """F0.5 at each weight, by the measure that validation uses."""
        table = {}
        for weight in WEIGHTS:
            pairs = zip(records, self.best(weight), strict=True)
            counts = [count_edits(record.source, output, record.references) for record, output in pairs]
            table[weight] = Agreement(*map(sum, zip(*counts, strict=True))).f05
        return table
