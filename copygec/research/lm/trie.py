"""The set of n-grams, as one sorted array for each length."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from copygec.research.lm.vocabulary import Integers

# Tables indexed by node end with one spare row, so that this index reads a neutral value.
ABSENT = -1


@dataclass
class Trie:
    """A node is an n-gram's position in `keys[n - 1]`, where its key is `history * width + token`.

    `history` is the node of the first n - 1 tokens, so a key fits 64 bits at any order. The empty
    history is node 0, and every token of the vocabulary is a 1-gram.
    """

    width: int
    keys: list[Integers]

    @classmethod
    def of_tokens(cls, width: int) -> "Trie":
        return cls(width, [np.arange(width, dtype=np.int64)])

    @property
    def order(self) -> int:
        return len(self.keys)

    def size(self, n: int) -> int:
        return len(self.keys[n - 1]) if n else 1

    def histories(self, n: int) -> Integers:
        return self.keys[n - 1] // self.width

    def tokens(self, n: int) -> Integers:
        return self.keys[n - 1] % self.width

    def find(self, n: int, histories: Integers, tokens: Integers) -> Integers:
        """The node of each n-gram, or ABSENT."""
        keys = self.keys[n - 1]
        if not len(keys):
            return np.full_like(tokens, ABSENT)
        wanted = histories * self.width + tokens  # Negative, like no key, where the history is absent.
        nodes = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[nodes] == wanted, nodes, ABSENT)

    def suffixes(self) -> Iterator[Integers]:
        """For n from 1, the node of each n-gram without its first token."""
        nodes = np.zeros(self.width, np.int64)
        yield nodes
        for n in range(2, self.order + 1):
            nodes = self.find(n - 1, nodes[self.histories(n)], self.tokens(n))
            yield nodes
