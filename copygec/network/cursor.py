"""The cursor: how far through the source the output has come.

With D[t][j] the edit distance between the first t output characters and the first j source characters,

    cursor(t) = argmin_j D[t][j]

taking the earliest j on a tie, unless the last output character matches at a later one. It depends on the
prefix alone, so training and every search agree. The decoder is told the encoder states on both sides of
it, and the copy attention leans towards it: a model copies from its first update and trains on errors.
"""

from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

_REACH = 12
_FAR = 1 << 20
_INITIAL_PEAK = 8.0
_INITIAL_GATE = 3.0  # α starts near 0.95.
KEPT, SKIPPED, NEW = range(3)


class Track(NamedTuple):
    position: Tensor  # B × T, the source column that the next kept character comes from
    step: Tensor  # B × T, how the last character came about: KEPT, copied after a SKIPPED stretch, or NEW
    distances: Tensor  # B × T × S, the rows of D, from any of which `follow` can go on


def follow(source: Tensor, output: Tensor, pad: int, distances: Tensor | None = None) -> Track:
    """The cursor after each token of `output`, whose first is the start mark unless `distances` is given."""
    is_pad = source == pad
    matches = output[:, :, None] == F.pad(source[:, :-1], (1, 0), value=-1)[:, None]  # B × T × S
    if distances is None:
        first = ((~is_pad).cumsum(1) - 1).masked_fill(is_pad, _FAR)
        table = torch.cat([first[:, None], _edit_distances(first, matches[:, 1:])], 1)
    else:
        table = _edit_distances(distances, matches)
    distances = table[:, 1:]
    table = table.masked_fill(is_pad[:, None], _FAR)  # B × (T + 1) × S
    position = (2 * table[:, 1:] - matches.long()).argmin(2)
    matched = matches.gather(2, position[..., None]).squeeze(2)
    cost_rose = table.amin(2).diff(dim=1) > 0
    return Track(position, torch.where(cost_rose, torch.where(matched, SKIPPED, NEW), KEPT), distances)


def _edit_distances(first: Tensor, matches: Tensor) -> Tensor:
    """The row `first` of D, and one more for each step of `matches`.

    In D[t][j] − t − j, insertions and deletions are free, so a row takes three operations. On a CPU they are
    in numpy, since on rows this short torch's own overhead would be most of the cost.
    """
    if not matches.is_cpu:
        return _edit_distances_on_device(first, matches)
    gains = 1 + matches.cpu().numpy()
    count, steps, width = gains.shape
    slope = np.arange(steps + 1)[:, None] + np.arange(width)
    table = np.empty((count, steps + 1, width), np.int64)
    table[:] = (first.cpu().numpy() - slope[0])[:, None]
    for t in range(steps):
        above, row = table[:, t], table[:, t + 1]
        np.minimum(above[:, 1:], above[:, :-1] - gains[:, t, 1:], out=row[:, 1:])
        np.minimum.accumulate(row, 1, out=row)
    return torch.from_numpy(table + slope).to(first.device)


def _edit_distances_on_device(first: Tensor, matches: Tensor) -> Tensor:
    """The same in torch, so that a GPU needn't stop and wait for its processor."""
    _, steps, width = matches.shape
    slope = torch.arange(steps + 1, device=first.device)[:, None] + torch.arange(width, device=first.device)
    rows = [first - slope[0]]
    for gains in (1 + matches[:, :, 1:]).unbind(1):
        row = rows[-1].clone()
        row[:, 1:].clamp_(max=rows[-1][:, :-1] - gains)
        rows.append(row.cummin(1).values)
    return torch.stack(rows, 1) + slope


def states_at(memory: Tensor, position: Tensor) -> Tensor:
    """B × S × C and B × T give B × T × C."""
    return memory.gather(1, position[..., None].expand(-1, -1, memory.size(2)))


class Cursor(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.sides = nn.Linear(2 * width, width)
        self.step = nn.Embedding(3, width)
        self.offset = nn.Parameter(torch.zeros(2 * _REACH + 1))
        self.adjust = nn.Linear(width, 2 * _REACH + 2)
        nn.init.zeros_(self.adjust.weight)
        nn.init.zeros_(self.adjust.bias)
        with torch.no_grad():
            self.offset[_REACH] = _INITIAL_PEAK
            self.offset[_REACH + 1 : _REACH + 3] = _INITIAL_PEAK / 3
            self.adjust.bias[-1] = _INITIAL_GATE

    def describe(self, track: Track, memory: Tensor, is_pad: Tensor) -> Tensor:
        """What is added to the decoder's input, B × T × C."""
        before = (track.position - 1).clamp_min(0)
        at_start = (track.position == 0) | is_pad.gather(1, before)
        left = states_at(memory, before).masked_fill(at_start[..., None], 0)
        return self.sides(torch.cat([left, states_at(memory, track.position)], 2)) + self.step(track.step)

    def biases(self, track: Track, states: Tensor, source_length: int) -> tuple[Tensor, Tensor]:
        """What is added to the copy attention's scores, by offset from the cursor, and to the logit of α.

        α needs the decoder's state: before and after an insertion, the attention rests on the same character.
        """
        adjustment = self.adjust(states).float()
        offsets = torch.arange(source_length, device=states.device) - track.position[..., None]  # B × T × S
        by_offset = self.offset.float() + adjustment[..., :-1]
        return by_offset.gather(2, offsets.clamp(-_REACH, _REACH) + _REACH), adjustment[..., -1]
