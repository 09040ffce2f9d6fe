"""Tokens as numbers, and sentences as one array of them."""

from array import array
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

MARKERS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(len(MARKERS))
# KenLM takes either spelling for the unknown word.
RESERVED = {marker: number for number, marker in enumerate(MARKERS)} | {"<UNK>": UNKNOWN}


class Vocabulary(dict[str, int]):
    """Numbers in order of first appearance, after the markers'."""

    def __init__(self, tokens: Iterable[str] = ()) -> None:
        super().__init__((token, number) for number, token in enumerate((*MARKERS, *tokens)))

    def add(self, token: str) -> int:
        return self.setdefault(token, len(self))

    def find(self, token: str) -> int:
        return self.get(token, UNKNOWN)


def encode(sentences: Iterable[Sequence[str]], number: Callable[[str], int]) -> Integers:
    """The sentences end to end, each between `<s>` and `</s>`."""
    stream = array("q")
    for sentence in sentences:
        stream.append(START)
        stream.extend(map(number, sentence))
        stream.append(END)
    return np.frombuffer(stream, np.int64)
