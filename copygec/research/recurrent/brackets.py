"""The tree in a bracketed sequence, and the tokens that keep it well bracketed."""

from typing import NamedTuple

import torch
from fairseq.data import Dictionary
from torch import Tensor

from copygec.research.recurrent.parsing.forms import CLOSE, OPEN


class Subtree(NamedTuple):
    row: int
    """Its sentence in the batch."""
    parent: tuple[int, int]
    """The index of its parent in the depth above, and the step at which that emitted its nonterminal."""
    steps: list[int]
    """The positions of the decoder's input that are its own."""


class Brackets:
    def __init__(self, dictionary: Dictionary, deepest: int, longest: int) -> None:
        self.open, self.close = dictionary.index(OPEN), dictionary.index(CLOSE)
        self._dictionary = dictionary
        self.deepest, self.longest = deepest, longest

    def depths(self, inputs: Tensor) -> Tensor:
        """How many brackets are open after each token, B × T."""
        return ((inputs == self.open).long() - (inputs == self.close).long()).cumsum(1)

    def by_depth(self, inputs: Tensor) -> list[list[Subtree]]:
        """`(` is a subtree's first input. `)` is its parent's next, and stands for the nonterminal."""
        levels: list[list[Subtree]] = [[] for _ in range(int(self.depths(inputs).max()) + 1)]
        for row, tokens in enumerate(inputs.tolist()):
            levels[0].append(Subtree(row, (row, 0), []))
            depth = 0
            for position, token in enumerate(tokens):
                if token == self.open:
                    parent = len(levels[depth]) - 1, len(levels[depth][-1].steps) - 1
                    depth += 1
                    levels[depth].append(Subtree(row, parent, []))
                elif token == self.close:
                    depth -= 1
                if token != self._dictionary.pad():
                    levels[depth][-1].steps.append(position)
        return levels

    def forbidden(self, inputs: Tensor) -> Tensor:
        """B × T × V: what can't follow each input, if the form is to close within the limits."""
        depths = self.depths(inputs)
        spare = self.longest - torch.arange(inputs.size(1), device=inputs.device) - depths
        mask = (spare < 1)[..., None].repeat(1, 1, len(self._dictionary))
        mask[..., self.open] = (spare < 2) | (depths >= self.deepest)
        mask[..., self.close] = depths == 0
        mask[..., self._dictionary.eos()] = depths > 0
        return mask
