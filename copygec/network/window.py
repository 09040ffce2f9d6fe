"""Decoding a few steps at a time, and keeping what the later ones need."""

from typing import NamedTuple

import torch.nn.functional as F
from torch import Tensor, nn

Key = tuple[nn.Module, str]
Cache = dict[Key, Tensor]
"""What a decoder keeps from one pass of a search to the next. Each tensor has a row for each sentence."""


class Window(NamedTuple):
    """The steps that one pass computes, which are consecutive in each sentence.

    A sentence's first window begins at 0. Its next begins after that one's first step, and no later than
    just after its last. So a search may take back the end of a window, and write something else there.
    """

    steps: Tensor  # B × W
    length: int  # Of the output so far, which no step reaches.
    cache: Cache

    def pick(self, whole: Tensor) -> Tensor:
        """B × T gives B × W, and B × T × C gives B × W × C."""
        steps = self.steps if whole.dim() == 2 else self.steps[..., None].expand(-1, -1, whole.size(2))
        return whole.gather(1, steps)

    def record(self, key: Key, new: Tensor) -> Tensor:
        """Put `new`, B × heads × W × C, among the earlier steps, and return them all."""
        saved = self.cache.get(key, new[:, :, :0])
        if saved.size(2) < self.length:
            saved = F.pad(saved, (0, 0, 0, self.length - saved.size(2)))
        self.cache[key] = saved.scatter_(2, self.steps[:, None, :, None].expand_as(new), new)
        return saved[:, :, : self.length]
