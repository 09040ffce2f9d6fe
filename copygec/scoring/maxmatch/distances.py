"""The part of a MaxMatch path's weight that needs no joined arcs.

A weight orders paths by three things in turn: more gold arcs, less length, and fewer listings of
changing arcs, which pay 0.001 each. Steps and gold arcs alone settle the first two, as a distance for
each vertex. An arc's slack is how much longer it is than the distance between its ends, and only an
arc with none can be on the lightest path.

Ties go to the arc that the official scorer relaxes first. It goes round its list of steps and then
joined arcs, so a vertex is settled in some phase: an even one by a step, an odd one by a joined arc.
"""

from collections.abc import Iterable

from copygec.scoring.maxmatch.arcs import Arc
from copygec.scoring.maxmatch.lattice import Lattice

Choice = tuple[int, int, int, int]
"""A way into a vertex, the least being the best: listings paid so far, phase, middle vertex, origin."""


class Distances:
    def __init__(self, lattice: Lattice, rewarded: Iterable[tuple[int, int, Arc]]) -> None:
        self.lattice = lattice
        self.gold_into: dict[int, dict[int, Arc]] = {}
        for origin, target, arc in rewarded:
            self.gold_into.setdefault(target, {})[origin] = arc
        self._reward = 2 * lattice.last + 2  # More than any length.
        self.to = self._from_start()
        self.useful = self._on_shortest_paths()

    def _from_start(self) -> dict[int, int]:
        distance: dict[int, int] = {}
        for vertex, steps in self.lattice.steps_into.items():
            best = min([distance[step[0]] for step in steps]) + 1 if steps else 0
            for origin in self.gold_into.get(vertex, ()):
                best = min(best, distance[origin] - self._reward)
            distance[vertex] = best
        return distance

    def _on_shortest_paths(self) -> set[int]:
        distance, found = self.to, {self.lattice.last}
        for vertex, steps in reversed(self.lattice.steps_into.items()):
            if vertex in found:
                for before, _, _ in steps:
                    if distance[before] + 1 == distance[vertex]:
                        found.add(before)
                for origin in self.gold_into.get(vertex, ()):
                    if distance[origin] - self._reward == distance[vertex]:
                        found.add(origin)
        return found

    def direct_choices(self, vertex: int, settled: dict[int, Choice]) -> list[Choice]:
        """The ways into a useful vertex by a step or by a gold arc."""
        distance, options = self.to, []
        for before, keeps, tables in self.lattice.steps_into[vertex]:
            if distance[before] + 1 == distance[vertex]:
                paid, phase, _, _ = settled[before]
                options.append((paid if keeps else paid + tables, phase + phase % 2, before, before))
        if vertex in self.gold_into:
            for origin, arc in self.gold_into[vertex].items():
                if distance[origin] - self._reward == distance[vertex]:
                    paid, phase, _, _ = settled[origin]
                    phase = phase | 1 if arc.length > 1 else phase + phase % 2
                    options.append((paid + arc.listings, phase, arc.middle, origin))
        return options
