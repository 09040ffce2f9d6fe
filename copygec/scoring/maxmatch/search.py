"""MaxMatch's lightest path, found without building the joined arcs.

Each pass here is optimistic: it may allow an arc that the rules don't make, or charge one too little,
but never the reverse. So if the arcs of its path are as it supposed, that path is the true one. The
first pass takes time in line with the lattice, and is nearly always right.
"""

from functools import lru_cache

from copygec.scoring.maxmatch.arcs import Sighting, find_arc, rewarded_arcs
from copygec.scoring.maxmatch.distances import Choice, Distances
from copygec.scoring.maxmatch.lattice import Lattice, Row
from copygec.scoring.maxmatch.sweep import Sweep

Origin = tuple[int, int, int]
"""The listings paid up to a vertex, the phase of a joined arc that leaves it, and the vertex."""


@lru_cache(maxsize=4096)  # Most changes have one of a few shapes.
def changing_arcs(
    rows: tuple[Row, ...], sightings: tuple[Sighting, ...], max_unchanged: int
) -> tuple[tuple[int, int, int, int], ...]:
    """The first and last row, and first and last column, of each changing arc on the lightest path."""
    lattice = Lattice(rows)
    distances = Distances(lattice, rewarded_arcs(lattice, sightings, max_unchanged))
    choices = _first_pass(distances, max_unchanged)
    max_slack = 0
    while (changes := _checked_changes(distances, choices, max_unchanged)) is None:
        choices = Sweep(distances, max_unchanged, max_slack).run()
        max_slack = 2 * max_slack + 1
    width = lattice.width
    return tuple((u // width, v // width, u % width, v % width) for u, v in changes)


def _first_pass(distances: Distances, max_unchanged: int) -> dict[int, Choice]:
    """Suppose that every run of steps with few enough kept tokens is an arc, and is listed once."""
    distance = distances.to
    choices: dict[int, Choice] = {0: (0, 0, 0, 0)}
    # For each vertex, by number of kept tokens: the best origin of a run that changes something, and
    # the origin of the run that changes nothing.
    runs: dict[int, tuple[dict[int, Origin], list[Origin]]] = {0: ({}, [(0, 1, 0)])}
    for vertex in sorted(distances.useful)[1:]:
        options = distances.direct_choices(vertex, choices)
        changed: dict[int, Origin] = {}
        unchanged: list[Origin] = []
        for before, keeps, _ in distances.lattice.steps_into[vertex]:
            if distance[before] + 1 != distance[vertex]:
                continue
            changed_before, unchanged_before = runs[before]
            if keeps:
                offers = [(kept + 1, run) for kept, run in changed_before.items() if kept < max_unchanged]
                unchanged = unchanged_before[:max_unchanged]
            else:
                offers = [*changed_before.items(), *enumerate(unchanged_before)]
            for kept, run in offers:
                if run[2] != before:
                    options.append((run[0] + 1, run[1], before, run[2]))
                if kept not in changed or run < changed[kept]:
                    changed[kept] = run
        paid, phase, _, _ = choices[vertex] = min(options)
        runs[vertex] = changed, [(paid, phase | 1, vertex), *unchanged]
    return choices


def _checked_changes(
    distances: Distances, choices: dict[int, Choice], max_unchanged: int
) -> list[tuple[int, int]] | None:
    """The ends of the changing arcs on the chosen path, unless the rules make one of them differently."""
    lattice, changes = distances.lattice, []
    vertex = lattice.last
    while vertex:
        paid, phase, middle, origin = choices[vertex]
        if phase % 2 and origin not in distances.gold_into.get(vertex, ()):
            arc = find_arc(lattice, origin, vertex, max_unchanged)
            supposed = distances.to[vertex] - distances.to[origin], middle, paid - choices[origin][0]
            if arc is None or (arc.length, arc.middle, arc.listings) != supposed:
                return None
        before, keeps, _ = lattice.steps_into[vertex][0]
        if not (keeps and before == origin):
            changes.append((origin, vertex))
        vertex = origin
    return changes[::-1]
