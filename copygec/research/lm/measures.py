"""What a model says of a sentence, and of a corpus."""

import math
from collections.abc import Iterable, Sequence
from decimal import MIN_EMIN, Decimal, localcontext
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np

from copygec.research.lm.model import Model
from copygec.research.lm.vocabulary import END, MARKERS, START, UNKNOWN

_BATCH = 20_000


class Factor(NamedTuple):
    history: Sequence[str]
    token: str
    probability: Fraction | Decimal


def factorise(model: Model, sentence: Sequence[str], exact: bool) -> tuple[list[Factor], Fraction | Decimal]:
    """The conditional probabilities and their product. Decimals, since a float would underflow."""
    tokens = [MARKERS[START], *sentence, MARKERS[END]]
    values = model.probabilities(model.encode([sentence]), exact).tolist()
    if not exact:
        values = [Decimal(value) for value in values]
    factors = [
        Factor(tokens[max(0, i - model.trie.order + 1) : i], tokens[i], value)
        for i, value in enumerate(values, 1)
    ]
    with localcontext(Emin=MIN_EMIN):
        return factors, math.prod(values[1:], start=values[0])


class Perplexity(NamedTuple):
    sentences: int
    tokens: int  # With one </s> for each sentence.
    unknown: int
    impossible: int  # Tokens of probability 0.
    overall: float
    known: float  # With the unknown tokens' own probabilities left out.


def perplexity(model: Model, sentences: Iterable[Sequence[str]]) -> Perplexity:
    count = tokens = unknown = impossible = 0
    log_all = log_known = 0.0
    remaining = iter(sentences)
    with np.errstate(divide="ignore", over="ignore"):
        while batch := list(islice(remaining, _BATCH)):
            stream = model.encode(batch)
            logs = np.log(model.probabilities(stream))
            is_unknown = stream[stream != START] == UNKNOWN
            count += len(batch)
            tokens += len(logs)
            unknown += int(is_unknown.sum())
            impossible += int(np.isinf(logs).sum())
            log_all += logs.sum()
            log_known += logs[~is_unknown].sum()
        overall, known = np.exp([-log_all / tokens, -log_known / (tokens - unknown)]).tolist()
    return Perplexity(count, tokens, unknown, impossible, overall, known)
