"""Counting n-grams by sorting."""

import numpy as np

from copygec.research.lm.trie import Trie
from copygec.research.lm.vocabulary import START, Integers


def count_ngrams(
    stream: Integers, width: int, order: int, continuations: bool
) -> tuple[Trie, list[Integers]]:
    """The n-grams up to `order`, and for each length the counts that smoothing works on.

    An n-gram with a whole history, which is one of the top order or one that starts a sentence, counts
    its occurrences. Any other counts the distinct tokens seen before it with `continuations`, or else 0.
    """
    trie = Trie.of_tokens(width)
    counts = [np.bincount(stream[stream != START], minlength=width)]
    starts_sentence = trie.keys[0] == START
    ends, nodes = np.arange(len(stream)), stream  # Where each n-gram of the text ends, and its node.
    has_next = np.append(stream[1:] != START, False)
    for n in range(2, order + 1):
        going_on = has_next[ends]
        ends, histories, shorter = ends[going_on] + 1, nodes[going_on], (ends, nodes)
        keys, nodes, occurrences = np.unique(
            histories * width + stream[ends], return_inverse=True, return_counts=True
        )
        counts[-1] *= starts_sentence
        if continuations:
            ending_at = np.empty_like(stream)
            ending_at[shorter[0]] = shorter[1]
            suffixes = np.empty_like(keys)
            suffixes[nodes] = ending_at[ends]
            counts[-1] += np.bincount(suffixes, minlength=trie.size(n - 1))
        trie.keys.append(keys)
        counts.append(occurrences)
        starts_sentence = starts_sentence[trie.histories(n)]
    return trie, counts
