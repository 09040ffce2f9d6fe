"""MaxMatch's lightest path, found without building the joined arcs.

A path's weight orders it by three things in turn: more gold arcs, less length, and fewer listings of
changing arcs, which pay 0.001 each. Steps and gold arcs alone settle the first two, as a distance for
each vertex. An arc's slack is how much longer it is than the distance between its ends, and only an
arc with none can be on the lightest path. One sweep then settles the third: each vertex holds, as
sets of bits, the origins of all the arcs that reach it.

Ties go to the arc that the official scorer relaxes first. It goes round its list of steps and then
joined arcs, so a vertex is settled in some phase: an even one by a step, an odd one by a joined arc.
"""

from collections.abc import Sequence
from functools import lru_cache

from copygec.scoring.arcs import Arc, Sighting, find_arc, rewarded_arcs
from copygec.scoring.lattice import Lattice, Row, Step

Rewards = dict[int, list[tuple[int, Arc]]]
"""By vertex, the origin and the arc of each gold edit that ends there."""

Choice = tuple[int, int, int, int]
"""A way into a vertex, the least being the best: listings paid so far, phase, middle vertex, origin."""

Reach = dict[tuple[int, int], int]
"""By slack and number of kept tokens, the origins of the arcs into a vertex."""


@lru_cache(maxsize=4096)  # Most changes have one of a few shapes.
def changing_arcs(
    rows: tuple[Row, ...], sightings: Sequence[Sighting], max_unchanged: int
) -> tuple[tuple[int, int, int, int], ...]:
    """The first and last row, and first and last column, of each changing arc on the lightest path."""
    lattice = Lattice(rows)
    rewards: Rewards = {}
    for origin, target, arc in rewarded_arcs(lattice, sightings, max_unchanged):
        rewards.setdefault(target, []).append((origin, arc))
    # An arc with slack matters only if it is shortened later and so listed again, which is rare. A
    # sweep that forgets such arcs can only undercharge, so its path stands if that was fully charged.
    max_slack = 0
    while True:
        choices = _Sweep(lattice, rewards, max_unchanged, max_slack).run()
        changes = _checked_changes(lattice, rewards, choices, max_unchanged)
        if changes is not None:
            width = lattice.width
            return tuple((u // width, v // width, u % width, v % width) for u, v in changes)
        max_slack = 2 * max_slack + 1


def _checked_changes(
    lattice: Lattice, rewards: Rewards, choices: dict[int, Choice], max_unchanged: int
) -> list[tuple[int, int]] | None:
    changes = []
    vertex = lattice.last
    while vertex:
        paid, phase, _, origin = choices[vertex]
        if phase % 2 and all(origin != start for start, _ in rewards.get(vertex, ())):
            arc = find_arc(lattice, origin, vertex, max_unchanged)
            if arc is None or arc.listings != paid - choices[origin][0]:
                return None
        before, keeps, _ = lattice.steps_into[vertex][0]
        if not (keeps and before == origin):
            changes.append((origin, vertex))
        vertex = origin
    return changes[::-1]


class _Sweep:
    def __init__(self, lattice: Lattice, rewards: Rewards, max_unchanged: int, max_slack: int) -> None:
        self.lattice, self.rewards = lattice, rewards
        self.max_unchanged, self.max_slack = max_unchanged, max_slack
        self.reward = 2 * lattice.last + 2  # More than any length, and than any slack we track.
        self.distance = self._distances()
        self.choices: dict[int, Choice] = {0: (0, 0, 0, 0)}
        self.origins = [0]  # The vertex that each bit stands for.
        self.ranks = [[1]]  # Origins by listings paid, then by the phase of a joined arc that leaves them.

    def _distances(self) -> dict[int, int]:
        distance: dict[int, int] = {}
        for vertex, steps in self.lattice.steps_into.items():
            best = min([distance[step[0]] for step in steps]) + 1 if steps else 0
            for origin, _ in self.rewards.get(vertex, ()):
                best = min(best, distance[origin] - self.reward)
            distance[vertex] = best
        return distance

    def _on_shortest_paths(self) -> set[int]:
        distance, found = self.distance, {self.lattice.last}
        for vertex, steps in reversed(self.lattice.steps_into.items()):
            if vertex in found:
                for before, _, _ in steps:
                    if distance[before] + 1 == distance[vertex]:
                        found.add(before)
                for origin, _ in self.rewards.get(vertex, ()):
                    if distance[origin] - self.reward == distance[vertex]:
                        found.add(origin)
        return found

    def run(self) -> dict[int, Choice]:
        useful = self._on_shortest_paths()
        width = self.lattice.width
        # For each vertex: the arcs into it, its own bit, and the origins that reach it by kept tokens alone.
        state: dict[int, tuple[Reach, int, int]] = {0: ({(0, 0): 1}, 1, 1)}
        row = 0
        for vertex, steps in self.lattice.steps_into.items():
            if not vertex or not (self.max_slack or vertex in useful):
                continue
            if len(state) > 4 * width and vertex // width > row:
                row = vertex // width
                state = {v: held for v, held in state.items() if v >= (row - 1) * width}
            steps = [step for step in steps if step[0] in state]
            reach, listed = self._extend(vertex, steps, state)
            unchanged = state[steps[0][0]][2] if steps and steps[0][1] else 0
            bit = 0
            if vertex in useful:
                joined = 0
                for (slack, _), origins in reach.items():
                    if not slack:
                        joined |= origins
                not_joined = unchanged
                for step in steps:
                    not_joined |= state[step[0]][1]
                bit = self._settle(vertex, steps, joined ^ (joined & not_joined), listed)
                reach[0, 0] = reach.get((0, 0), 0) | bit
            state[vertex] = reach, bit, unchanged | bit
        return self.choices

    def _extend(
        self, vertex: int, steps: list[Step], state: dict[int, tuple[Reach, int, int]]
    ) -> tuple[Reach, list[int]]:
        """The arcs into `vertex`, and for each step, the origins whose arc it made or shortened."""
        offers = []
        for index, (before, keeps, _) in enumerate(steps):
            detour = self.distance[before] + 1 - self.distance[vertex]
            if detour <= self.max_slack:
                for (slack, kept), origins in state[before][0].items():
                    if slack + detour <= self.max_slack and kept + keeps <= self.max_unchanged:
                        offers.append((slack + detour, index, kept + keeps, origins))
        if self.max_slack:
            offers.sort()
        reach: Reach = {}
        listed = [0, 0, 0]
        taken = 0
        for slack, index, kept, origins in offers:
            for earlier in listed[:index]:
                origins ^= origins & earlier
            if origins:
                listed[index] |= origins
                if self.max_slack:
                    origins ^= origins & taken
                    taken |= origins
                if origins:
                    reach[slack, kept] = reach.get((slack, kept), 0) | origins
        return reach, listed

    def _settle(self, vertex: int, steps: list[Step], joined: int, listed: list[int]) -> int:
        """Choose the way into `vertex`, and return the bit that stands for it from now on."""
        distance, choices = self.distance, self.choices
        options = []
        for before, keeps, tables in steps:
            if distance[before] + 1 == distance[vertex]:
                paid, phase, _, _ = choices[before]
                options.append((paid if keeps else paid + tables, phase + phase % 2, before, before))
        for origin, arc in self.rewards.get(vertex, ()):
            if distance[origin] - self.reward == distance[vertex]:
                paid, phase, _, _ = choices[origin]
                phase = phase | 1 if arc.length > 1 else phase + phase % 2
                options.append((paid + arc.listings, phase, arc.middle, origin))
        groups = [(joined, 1)]
        if self.max_slack:
            first, second, third = listed
            again, thrice = first & second | (first | second) & third, first & second & third
            groups = [(joined & ~again, 1), (joined & again & ~thrice, 2), (joined & thrice, 3)]
        for origins, listings in groups:
            if origins:
                paid, phase, origins = self._best_ranked(origins)
                for (middle, _, _), made in zip(steps, listed, strict=False):
                    if through := origins & made:
                        origin = self.origins[(through ^ (through - 1)).bit_length() - 1]
                        options.append((paid + listings, phase, middle, origin))
                        break
        paid, phase, _, _ = choices[vertex] = min(options)

        bit = 1 << len(self.origins)
        self.origins.append(vertex)
        self.ranks += [[] for _ in range(len(self.ranks), paid + 1)]
        rank = self.ranks[paid]
        rank += [0] * (phase // 2 + 1 - len(rank))
        rank[phase // 2] |= bit
        return bit

    def _best_ranked(self, origins: int) -> tuple[int, int, int]:
        for paid, rank in enumerate(self.ranks):
            for half, members in enumerate(rank):
                if members and (best := members & origins):
                    return paid, 2 * half + 1, best
        raise AssertionError("every origin has a rank")
