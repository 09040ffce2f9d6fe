"""A language model: training one, and asking it for probabilities."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from copygec.errors import InputError
from copygec.research.lm.counting import count_ngrams
from copygec.research.lm.kneser_ney import KneserNey
from copygec.research.lm.smoothing import AddOne, Estimator, Numbers, Smoothing, Unsmoothed
from copygec.research.lm.trie import ABSENT, Trie
from copygec.research.lm.vocabulary import START, Integers, Vocabulary, encode

UNITS = ("word", "char")
SMOOTHINGS: dict[str, type[Smoothing]] = {
    "none": Unsmoothed,
    "add-one": AddOne,
    "kneser-ney": KneserNey,
}


@dataclass(frozen=True)
class Model:
    unit: str
    vocabulary: Vocabulary
    trie: Trie
    estimator: Estimator

    def encode(self, sentences: Iterable[Sequence[str]]) -> Integers:
        return encode(sentences, self.vocabulary.find)

    def probabilities(self, stream: Integers, exact: bool = False) -> Numbers:
        """The conditional probability of all but each `<s>` in encoded sentences: floats or fractions."""
        if exact and not isinstance(self.estimator, Smoothing):
            raise InputError("exact fractions need counts, which ARPA lacks; train to a name without .arpa")
        predicted = stream != START
        result = np.full(np.count_nonzero(predicted), self.estimator.base(), object if exact else float)
        histories = np.zeros_like(stream)
        for n in range(1, self.trie.order + 1):
            nodes = self.trie.find(n, histories, stream)
            result = self.estimator.step(n, histories[predicted], nodes[predicted], result)
            histories = np.where(predicted, np.roll(nodes, 1), ABSENT)
        return result


def train(sentences: Iterable[Sequence[str]], order: int, unit: str, smoothing: str) -> Model:
    kind = SMOOTHINGS[smoothing]
    vocabulary = Vocabulary()
    stream = encode(sentences, vocabulary.add)
    trie, counts = count_ngrams(stream, len(vocabulary), order, kind.continuations)
    return Model(unit, vocabulary, trie, kind(trie, counts))
