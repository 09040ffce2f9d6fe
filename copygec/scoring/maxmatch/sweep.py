"""The careful pass of the MaxMatch search, which follows every origin's arcs as the rules make them.

Each vertex holds the origins of the arcs that reach it as sets of bits, so one operation extends them
all. An arc with slack matters only if it is shortened later and so listed again. Those with more than
`max_slack` are forgotten, which can only undercharge; with enough of it, the pass is exact.
"""

from copygec.scoring.maxmatch.distances import Choice, Distances
from copygec.scoring.maxmatch.lattice import Step

Reach = dict[tuple[int, int], int]
"""By slack and number of kept tokens, the origins of the arcs into a vertex."""

State = dict[int, tuple[Reach, int, int]]
"""For a vertex: the arcs into it, its own bit, and the origins that reach it by kept tokens alone."""


class Sweep:
    def __init__(self, distances: Distances, max_unchanged: int, max_slack: int) -> None:
        self.distances, self.max_unchanged, self.max_slack = distances, max_unchanged, max_slack
        self.choices: dict[int, Choice] = {0: (0, 0, 0, 0)}
        self.origins = [0]  # The vertex that each bit stands for.
        self.ranks = {(0, 1): 1}  # Origins by listings paid, and the phase of a joined arc that leaves them.

    def run(self) -> dict[int, Choice]:
        useful, width = self.distances.useful, self.distances.lattice.width
        state: State = {0: ({(0, 0): 1}, 1, 1)}
        for vertex, steps in self.distances.lattice.steps_into.items():
            if not vertex or not (self.max_slack or vertex in useful):
                continue
            if len(state) > 2 * width + 2:  # No step reaches back further than a row.
                state = {v: held for v, held in state.items() if v >= vertex - width - 1}
            steps = [step for step in steps if step[0] in state]
            reach, listed = self._extend(vertex, steps, state)
            unchanged = state[steps[0][0]][2] if steps and steps[0][1] else 0
            bit = 0
            if vertex in useful:
                joined = sum(origins for (slack, _), origins in reach.items() if not slack)
                for excluded in unchanged, *(state[step[0]][1] for step in steps):
                    joined ^= joined & excluded
                bit = self._settle(vertex, steps, joined, listed)
                reach[0, 0] = reach.get((0, 0), 0) | bit
            state[vertex] = reach, bit, unchanged | bit
        return self.choices

    def _extend(self, vertex: int, steps: list[Step], state: State) -> tuple[Reach, list[int]]:
        """The arcs into `vertex`, and for each step, the origins whose arc it made or shortened."""
        offers = []
        for index, (before, keeps, _) in enumerate(steps):
            detour = self.distances.to[before] + 1 - self.distances.to[vertex]
            for (slack, kept), origins in state[before][0].items():
                if slack + detour <= self.max_slack and kept + keeps <= self.max_unchanged:
                    offers.append((slack + detour, index, kept + keeps, origins))
        reach: Reach = {}
        listed = [0, 0, 0]
        for slack, index, kept, origins in sorted(offers):
            # Whatever is listed by now is no longer than this offer.
            for earlier in listed[:index]:
                origins ^= origins & earlier
            listed[index] |= origins
            for later in listed[index + 1 :]:
                origins ^= origins & later
            if origins:
                reach[slack, kept] = reach.get((slack, kept), 0) | origins
        return reach, listed

    def _settle(self, vertex: int, steps: list[Step], joined: int, listed: list[int]) -> int:
        """Choose the way into `vertex`, and return the bit that stands for it from now on."""
        options = self.distances.direct_choices(vertex, self.choices)
        first, second, third = (joined & origins for origins in listed)
        again, thrice = first & second | (first | second) & third, first & second & third
        for listings, origins in enumerate((joined ^ again, again ^ thrice, thrice), 1):
            if origins:
                paid, phase = next(rank for rank in sorted(self.ranks) if self.ranks[rank] & origins)
                origins &= self.ranks[paid, phase]
                for (middle, _, _), made in zip(steps, listed, strict=False):
                    if through := origins & made:
                        origin = self.origins[(through ^ (through - 1)).bit_length() - 1]
                        options.append((paid + listings, phase, middle, origin))
                        break
        paid, phase, _, _ = self.choices[vertex] = min(options)
        bit = 1 << len(self.origins)
        self.origins.append(vertex)
        self.ranks[paid, phase | 1] = self.ranks.get((paid, phase | 1), 0) | bit
        return bit
