"""Writing a model in the ARPA format."""

from typing import TextIO

import numpy as np

from copygec.research.lm.arpa_reader import LOG_ZERO, UNIT_COMMENT
from copygec.research.lm.backoff import backoff_tables
from copygec.research.lm.model import Model
from copygec.research.lm.smoothing import Numbers, Smoothing


def write_arpa(model: Model, smoothing: Smoothing, file: TextIO) -> None:
    trie, tokens = model.trie, list(model.vocabulary)
    file.write(f"{UNIT_COMMENT}{model.unit}\n\\data\\\n")
    file.writelines(f"ngram {n}={trie.size(n)}\n" for n in range(1, trie.order + 1))
    names = tokens
    for n, (probabilities, weights) in enumerate(backoff_tables(smoothing), 1):
        if n > 1:
            pairs = zip(trie.histories(n).data, trie.tokens(n).data, strict=True)
            names = [f"{names[history]} {tokens[token]}" for history, token in pairs]
        file.write(f"\n\\{n}-grams:\n")
        logs = _log10(np.minimum(probabilities, 1))  # KenLM refuses what rounding lifts above 1.
        if weights is None:
            file.writelines(f"{p:.8g}\t{name}\n" for p, name in zip(logs, names, strict=True))
        else:
            rows = zip(logs, names, _log10(weights), strict=True)
            file.writelines(f"{p:.8g}\t{name}\t{weight:.8g}\n" for p, name, weight in rows)
    file.write("\n\\end\\\n")


def _log10(values: Numbers) -> list[float]:
    return np.log10(values, out=np.full_like(values, LOG_ZERO), where=values > 0).tolist()
