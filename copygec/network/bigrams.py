"""What is known of each two neighbouring characters, added to the encoder's embeddings.

A misspelling mostly makes a pair that is no word and that correct text never holds. A small model can't
keep the language's pairs in its layers, and a table costs almost no time.
"""

from collections.abc import Mapping, Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.errors import InputError, as_one_line
from copygec.network.dictionary import CharacterDictionary, Dictionary, embedded_size

_STATISTICS = 3
# Only the commonest quarter have vectors of their own. A rarer pair's would just remember its sentences.
_FOR_EACH_VECTOR = 4
_VECTOR_WIDTH = 48
_VECTOR_SCALE = 4
_MOST_PAIRS = 10_000_000
_UNUSED = torch.iinfo(torch.int32).max


class Bigrams(nn.Module):
    keys: Tensor  # In order, for a binary search. The last place stands for every pair that isn't listed.
    statistics: Tensor
    rows: Tensor  # Of `vectors`, where the rare pairs share row 0.

    def __init__(self, dictionary: Dictionary, size: int, width: int) -> None:
        super().__init__()
        self._symbols = embedded_size(dictionary)
        if not 0 < size <= _MOST_PAIRS or self._symbols**2 > _UNUSED:
            raise InputError(f"--bigrams must be from 0 to {_MOST_PAIRS}, with at most 46,000 characters")
        self._in_stock_task = not isinstance(dictionary, CharacterDictionary)
        self._unk, self._pad, self._end = dictionary.unk(), dictionary.pad(), dictionary.eos()
        self.register_buffer("keys", torch.full((size + 1,), _UNUSED, dtype=torch.int32))
        self.register_buffer("statistics", torch.zeros(size + 1, _STATISTICS))
        self.register_buffer("rows", torch.zeros(size + 1, dtype=torch.int32))
        self.vectors = nn.Parameter(torch.zeros(size // _FOR_EACH_VECTOR + 1, _VECTOR_WIDTH))
        self.out = nn.Linear(2 * (_VECTOR_WIDTH + _STATISTICS), width, bias=False)

    def is_empty(self) -> bool:
        return bool(self.keys[0] == _UNUSED)

    def fill(self, counts: Mapping[tuple[int, int], Sequence[int]]) -> None:
        """List the first pairs of `counts`, as many as fit. The commonest come first."""
        pairs = list(counts)[: len(self.keys) - 1]
        keys, ranks = torch.tensor([left * self._symbols + right for left, right in pairs]).sort()
        found = torch.tensor([counts[pair] for pair in pairs]).view(-1, _STATISTICS)
        self.keys[: len(pairs)] = keys
        self.statistics[: len(pairs)] = found[ranks].log1p() / 4
        self.rows[: len(pairs)] = torch.where(ranks + 1 < len(self.vectors), ranks + 1, 0)

    def forward(self, tokens: Tensor) -> Tensor:
        """For each of `tokens`, B × S, its pairs with both neighbours."""
        # Not when the model is built: a stock task may yet load a full table from a checkpoint.
        if self._in_stock_task and self.is_empty():
            with as_one_line():
                raise InputError(
                    "--bigrams needs --task copygec_correction or copygec_denoising, which count them"
                )
        known = tokens.masked_fill(tokens >= self._symbols, self._unk)
        known = F.pad(known.masked_fill(known == self._pad, self._end), (1, 1), value=self._end)
        keys = (known[:, :-1] * self._symbols + known[:, 1:]).int()
        places = torch.searchsorted(self.keys, keys)
        places = places.masked_fill(self.keys[places] != keys, len(self.keys) - 1)
        vectors = _VECTOR_SCALE * F.embedding(self.rows[places], self.vectors)
        pairs = torch.cat([vectors, self.statistics[places]], 2)  # B × (S + 1) × C
        return self.out(torch.cat([pairs[:, :-1], pairs[:, 1:]], 2))
