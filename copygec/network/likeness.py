"""Likeness: a vector for each character, near to those of the characters that are mistaken for it.

BERT knows what fits a place, but not what a wrong character sounds like. The vectors start from the
characters' readings, and training adds what looks alike. The encoder reads them beside BERT's embeddings,
and the generator adds to the logit of each character y

    Σ_k (g_k ⊙ v[x_(cursor + k)]) · v[y]      k = 0, 1;  g_k from the decoder state

The cursor rests until a replaced word is whole, so k = 1 serves the word's second character.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.text.readings import blurred, readings

_WIDTH = 96
_SYLLABLE = re.compile("([^aeiouv]*)(.*)")


class Likeness(nn.Module):
    def __init__(self, symbols: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.zeros(symbols, _WIDTH))
        self.out = nn.Linear(inputs, outputs)
        for parameter in self.out.parameters():
            nn.init.zeros_(parameter)

    @torch.no_grad()
    def start_from_readings(self, symbols: Sequence[str]) -> None:
        """Each vector is a sum of random codes, one for each part of its character's readings."""
        generator = torch.Generator().manual_seed(0)
        codes: defaultdict[str, Tensor] = defaultdict(lambda: torch.randn(_WIDTH, generator=generator))
        for vector, symbol in zip(self.vectors, symbols, strict=False):
            total = 0.3 * codes[f"itself {symbol}"]
            for reading, weight in zip(readings(symbol), (1, 0.5), strict=False):
                [(initial, final), *_] = _SYLLABLE.findall(blurred(reading))
                total += weight * (0.6 * codes[reading] + codes[f"blurred {initial}{final}"])
                total += weight * 0.35 * (codes[f"initial {initial}"] + codes[f"final {final}"])
            vector.copy_(F.normalize(total, dim=0) * _WIDTH**0.5 / 2)

    def look_up(self, tokens: Tensor) -> Tensor:
        """A copy slot takes the vector of symbol 0, which is no character."""
        return F.embedding(tokens.masked_fill(tokens >= len(self.vectors), 0), self.vectors)


class SourceLikeness(Likeness):
    def __init__(self, symbols: int, width: int) -> None:
        super().__init__(symbols, _WIDTH, width)

    def forward(self, tokens: Tensor) -> Tensor:
        """What is added to the encoder's input, B × S × `width`."""
        return self.out(self.look_up(tokens))


class GeneratorLikeness(Likeness):
    width = _WIDTH

    def __init__(self, symbols: int, width: int) -> None:
        super().__init__(symbols, width, 2 * _WIDTH)

    def query(self, source: Tensor, position: Tensor, states: Tensor) -> Tensor:
        """The sum over k, B × T × `self.width`."""
        places = torch.stack([position, (position + 1).clamp_max(source.size(1) - 1)], 2)
        near = self.look_up(source.gather(1, places.flatten(1)).view_as(places))  # B × T × 2 × W
        return (near * self.out(states).view_as(near)).sum(2) / 4

    def logits(self, query: Tensor) -> Tensor:
        return F.linear(query, self.vectors)
