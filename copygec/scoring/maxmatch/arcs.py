"""Single arcs of MaxMatch's lattice, worked out on demand, and those that a gold edit rewards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from copygec.scoring.maxmatch.lattice import Lattice


class Arc(NamedTuple):
    length: int
    kept: int
    middle: int
    """Where it was first joined, which fixes its place in the official scorer's list of arcs."""
    listings: int
    """How often it is in that list: a joined arc is listed again whenever it gets shorter."""


class Sighting(NamedTuple):
    """A gold edit's rows, and each span of columns where the hypothesis has one of its corrections."""

    start: int
    end: int
    spans: tuple[tuple[int, int], ...]


def find_arc(lattice: Lattice, origin: int, target: int, max_unchanged: int) -> Arc | None:
    """The arc between two vertices, if the rules make one.

    Middle vertices are taken in ascending order, so an arc only ever grows by a step at its far end.
    """
    steps_into, width = lattice.steps_into, lattice.width
    if origin not in steps_into or target not in steps_into:
        return None
    arcs: dict[int, tuple[int, int, int, int]] = {}
    breadth = target % width - origin % width
    for first in range(origin, target + 1, width):
        for vertex in range(first, first + breadth + 1):
            best = None
            for before, keeps, tables in steps_into.get(vertex, ()):
                if before == origin:
                    best = (1, keeps, origin, tables)
                    break
                arc = arcs.get(before)
                if arc and arc[1] + keeps <= max_unchanged:
                    if best is None:
                        best = (arc[0] + 1, arc[1] + keeps, before, 1)
                    elif arc[0] + 1 < best[0]:
                        best = (arc[0] + 1, arc[1] + keeps, best[2], best[3] + 1)
            if best:
                arcs[vertex] = best
    found = arcs.get(target)
    return Arc(*found) if found and not found[0] == found[1] > 1 else None


def rewarded_arcs(
    lattice: Lattice, sightings: Sequence[Sighting], max_unchanged: int
) -> Iterator[tuple[int, int, Arc]]:
    """The ends of each arc that equals a gold edit. Here `listings` counts those that still pay."""
    width = lattice.width
    for row in {start for start, end, _ in sightings if start == end}:
        insertions = [spans for start, end, spans in sightings if start == end == row]
        yield from _rewarded_insertions(lattice, row * width, insertions)
    for start, end, spans in sightings:
        for left, right in spans if start < end else ():
            origin, target = start * width + left, end * width + right
            if arc := find_arc(lattice, origin, target, max_unchanged):
                yield origin, target, arc._replace(listings=0)


def _rewarded_insertions(
    lattice: Lattice, first: int, insertions: list[tuple[tuple[int, int], ...]]
) -> Iterator[tuple[int, int, Arc]]:
    """Give each gold insertion one arc of the row that starts at vertex `first`.

    The row's arcs, sorted by their ends, are tried from the left and the right end in turn. After a
    match, the same side goes on from the arcs that touch the matched one. A row of n insertions has
    n²/2 arcs, so their places in the list are calculated, and the walk jumps from match to match.
    """
    width = lattice.width
    tables = [0] * (width + 1)  # Of the insertion step that leaves each column.
    reach = list(range(width + 1))  # The furthest column that insertions lead to.
    for column in range(width - 2, -1, -1):
        steps = lattice.steps_into.get(first + column + 1)
        if steps and steps[-1][0] == first + column:
            tables[column], reach[column] = steps[-1][2], reach[column + 1]
    places = [0]  # Of the first arc that leaves each column.
    for column in range(width):
        places.append(places[-1] + (tables[column] and tables[column] + reach[column] - column - 1))

    low, high, from_left = 0, places[-1] - 1, True
    while True:
        hits = []
        for index, spans in enumerate(insertions):
            for left, right in spans:
                if left < right <= reach[left]:
                    latest = places[left] + tables[left] + right - left - 2
                    earliest = places[left] if right == left + 1 else latest
                    if earliest <= high and latest >= low:
                        turn = 2 * max(0, earliest - low) + (not from_left)
                        hits.append((turn, index, True, left, right))
                        turn = 2 * max(0, high - latest) + from_left
                        hits.append((turn, -index, False, left, right))
        if not hits:
            return
        turn, index, hit_left, left, right = min(hits)
        low, high = low + (turn + from_left) // 2, high - (turn + (not from_left)) // 2
        # A step's second listing is passed over like any other arc, and pays.
        paying = tables[left] - 1 if right == left + 1 else 0
        yield first + left, first + right, Arc(right - left, 0, first + right - 1, paying)
        from_left = hit_left
        if from_left:
            insertions = insertions[index + 1 :]
            low = places[right] if tables[right] else places[-1]
        else:
            insertions = insertions[:-index]
            high = places[left - 1] + tables[left - 1] - 1 if left and tables[left - 1] else -1
        if low > high:
            return
