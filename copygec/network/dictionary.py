"""A dictionary of characters that loses none of them.

A character outside it is encoded as a number above the dictionary's size, made from its code point, so
any text decodes back to itself. Before a model sees a batch, `fill_slots` gives each distinct unknown
character of a sentence one of the copy slots at the dictionary's end, where beam search can choose it.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

MARKS = ("<s>", "<pad>", "</s>", "<unk>")
"""fairseq's special symbols, which open every dictionary."""

SLOTS = 512
"""The number of copy slots, and so the longest source, with its end mark, that is sure to fit them."""


class Dictionary(Protocol):
    """Ours, or fairseq's own under a stock task."""

    symbols: list[str]
    indices: dict[str, int]
    nspecial: int

    def __len__(self) -> int: ...
    def pad(self) -> int: ...
    def eos(self) -> int: ...
    def unk(self) -> int: ...


class CharacterDictionary:
    """It answers to all that fairseq's commands ask of a dictionary."""

    nspecial = len(MARKS)
    bos_word, pad_word, eos_word, unk_word = MARKS
    bos_index, pad_index, eos_index, unk_index = range(nspecial)

    def __init__(self, characters: Iterable[str]) -> None:
        self.characters = list(dict.fromkeys(characters))
        self.first_slot = self.nspecial + len(self.characters)
        self.symbols = [*MARKS, *self.characters, *(f"<copy{slot}>" for slot in range(SLOTS))]
        self.indices = {symbol: index for index, symbol in enumerate(self.symbols)}
        self._first_unknown = len(self.symbols)

    def __len__(self) -> int:
        return len(self.symbols)

    def __getitem__(self, index: int) -> str:
        return self.symbols[index] if index < len(self) else self.unk_word

    def __contains__(self, symbol: str) -> bool:
        return symbol in self.indices

    def __eq__(self, other: object) -> bool:
        return self.indices == getattr(other, "indices", None)

    def index(self, symbol: str) -> int:
        return self.indices.get(symbol, self.unk_index)

    def bos(self) -> int:
        return self.bos_index

    def pad(self) -> int:
        return self.pad_index

    def eos(self) -> int:
        return self.eos_index

    def unk(self) -> int:
        return self.unk_index

    def ids(self, text: str) -> list[int]:
        return [self.indices.get(c) or self._first_unknown + ord(c) for c in text] + [self.eos()]

    def text(self, ids: Iterable[int]) -> str:
        """Special symbols and empty slots leave no trace."""
        return "".join(
            self.symbols[i] if i < self.first_slot else chr(i - self._first_unknown)
            for i in ids
            if self.nspecial <= i < self.first_slot or i >= self._first_unknown
        )

    def encode_line(self, line: str, *args: Any, append_eos: bool = True, **kwargs: Any) -> Tensor:
        return torch.tensor(self.ids(line)[: None if append_eos else -1], dtype=torch.int32)

    def string(self, tensor: Tensor, *args: Any, **kwargs: Any) -> str:
        return "\n".join(self.text(row) for row in torch.atleast_2d(tensor).tolist())

    def fill_slots(self, tokens: Tensor, source: Tensor) -> Tensor:
        """Move the unknown characters of `tokens` (B × T) into the slots that `source` (B × S) gives them.

        One that the source lacks can't be copied, and becomes <unk>.
        """
        is_unknown = tokens >= self._first_unknown
        if not is_unknown.any():
            return tokens
        is_first = (source >= self._first_unknown) & ~(source[:, :, None] == source[:, None]).tril(-1).any(2)
        is_found, place = (tokens[:, :, None] == F.pad(source, (0, 1), value=-1)[:, None]).max(2)
        slots = self.first_slot + F.pad(is_first.cumsum(1) - 1, (0, 1)).gather(1, place)
        return torch.where(is_unknown, slots.masked_fill(~is_found, self.unk()), tokens)

    def empty_slots(self, tokens: Tensor, source: Tensor) -> Tensor:
        """The inverse of `fill_slots`, for one sentence."""
        emptied = tokens.clone()
        for slot, unknown in enumerate(dict.fromkeys(i for i in source.tolist() if i >= self._first_unknown)):
            emptied[tokens == self.first_slot + slot] = unknown
        return emptied


def pad(rows: Sequence[Sequence[int]], value: int) -> Tensor:
    padded = np.full((len(rows), max(map(len, rows))), value, np.int64)  # numpy reads lists faster.
    for line, row in zip(padded, rows, strict=True):
        line[: len(row)] = row
    return torch.from_numpy(padded)


def embedded_size(dictionary: Dictionary) -> int:
    """How many symbols a model embeds and can generate. Slots can only be copied."""
    return int(dictionary.first_slot if isinstance(dictionary, CharacterDictionary) else len(dictionary))
