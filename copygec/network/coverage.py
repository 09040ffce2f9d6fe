"""Coverage: which source characters the output has not yet written.

A move skips a phrase and writes it later. The cursor forgets what it has passed, so without this the
phrase is lost. A source character is open until the output holds it beside one of its neighbours, or holds
as many of it as the source does. The decoder is told the mean state of the open characters behind the
cursor, and the copy attention can lean towards open ones, and towards those that continue what it just wrote.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from copygec.network.window import Window

_FEATURES = 6
_MOST_SKIPPED = 8


class Covered(NamedTuple):
    """Each is B × T × S."""

    is_open: Tensor
    is_skipped: Tensor  # Open, and behind the cursor.
    follows_one: Tensor  # The source character before it is the last one written,
    follows_two: Tensor  # and so are the two before it.


def cover(
    source: Tensor, output: Tensor, position: Tensor, is_pad: Tensor, window: Window | None = None
) -> Covered:
    """`output`, B × T, begins with the start mark. `position` is the cursor at each step of `window`."""
    matches = output[:, :, None] == source[:, None]
    matches[:, 0] = False
    follows_one = F.pad(matches[:, :, :-1], (1, 0))
    pair_ends = matches & F.pad(follows_one[:, :-1], (0, 0, 1, 0))
    in_pair = (pair_ends | F.pad(pair_ends[:, :, 1:], (0, 1))).cumsum(1, dtype=torch.int16) > 0
    copies = (source[:, :, None] == source[:, None]).sum(2)  # B × S
    is_open = ~in_pair & (matches.cumsum(1, dtype=torch.int16) < copies[:, None]) & ~is_pad[:, None]
    if window:
        is_open, follows_one, pair_ends = map(window.pick, (is_open, follows_one, pair_ends))
    is_behind = torch.arange(source.size(1), device=source.device) < position[..., None]
    return Covered(is_open, is_open & is_behind, follows_one, F.pad(pair_ends[:, :, :-1], (1, 0)))


class Coverage(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.describe_states = nn.Linear(2 * width, width, bias=False)
        self.skipped_count = nn.Embedding(_MOST_SKIPPED + 1, width)
        self.lean = nn.Linear(width, _FEATURES)
        for parameter in self.parameters():
            nn.init.zeros_(parameter)  # So that it can be added to a trained model.

    def describe(self, covered: Covered, memory: Tensor) -> Tensor:
        """What is added to the decoder's input, B × T × C."""
        next_ones = (covered.follows_one & covered.is_open) * (1 + 8 * covered.follows_two.to(memory.dtype))
        means = [
            weights / weights.sum(2, keepdim=True).clamp_min(1) @ memory
            for weights in (covered.is_skipped.to(memory.dtype), next_ones)
        ]
        count = covered.is_skipped.sum(2).clamp_max(_MOST_SKIPPED)
        return self.describe_states(torch.cat(means, 2)) + self.skipped_count(count)

    def bias(self, covered: Covered, states: Tensor) -> Tensor:
        """What is added to the copy attention's scores, B × T × S."""
        begins_run = covered.is_open & ~F.pad(covered.is_open[:, :, :-1], (1, 0))
        features = torch.stack([*covered, begins_run, begins_run & covered.is_skipped], 2)  # B × T × F × S
        return (self.lean(states).float()[..., None] * features).sum(2)
