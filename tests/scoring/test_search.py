"""The search against a literal version of MaxMatch's rules, which builds every arc."""

import random
from collections import defaultdict

import pytest

from copygec.scoring.m2 import Annotation
from copygec.scoring.maxmatch import search
from copygec.scoring.maxmatch.lattice import pieces
from copygec.scoring.maxmatch.metric import propose
from copygec.scoring.maxmatch.sweep import Sweep

STEP = 1000  # Weights are in thousandths.


def cheapest_steps(source, hypothesis, substitution):
    def ways_into(i, j):
        if i and j:
            yield (i - 1, j - 1), 0 if source[i - 1] == hypothesis[j - 1] else substitution
        if i:
            yield (i - 1, j), 1
        if j:
            yield (i, j - 1), 1

    cost = {}
    for i in range(len(source) + 1):
        for j in range(len(hypothesis) + 1):
            cost[i, j] = min((cost[u] + price for u, price in ways_into(i, j)), default=0)
    steps, wanted = [], {max(cost)}
    for v in reversed(cost):
        for u, price in ways_into(*v):
            if v in wanted and cost[u] + price == cost[v]:
                steps.append((u, v))
                wanted.add(u)
    return steps


def all_arcs(source, hypothesis, max_unchanged):
    """The list of arcs, and each one's length and number of kept tokens."""
    listed = sorted(cheapest_steps(source, hypothesis, 1) + cheapest_steps(source, hypothesis, 2))
    arcs = {(u, v): (1, v == (u[0] + 1, u[1] + 1) and source[u[0]] == hypothesis[u[1]]) for u, v in listed}
    vertices = sorted({end for arc in arcs for end in arc})
    for middle in vertices:
        onward = [v for v in vertices if (middle, v) in arcs]
        for u in [u for u in vertices if (u, middle) in arcs]:
            for v in onward:
                length, kept = (a + b for a, b in zip(arcs[u, middle], arcs[middle, v], strict=True))
                if kept <= max_unchanged and ((u, v) not in arcs or length < arcs[u, v][0]):
                    arcs[u, v] = length, kept
                    listed.append((u, v))
    return [arc for arc in listed if not arcs[arc][0] == arcs[arc][1] > 1], arcs


def weigh(listed, arcs, hypothesis, gold):
    weights = {arc: STEP * arcs[arc][0] for arc in listed}
    by_span = defaultdict(list)
    for u, v in sorted(listed):
        by_span[u[0], v[0]].append((u, v))
    for span, waiting in by_span.items():
        wanted = [edit.corrections for edit in gold if edit[:2] == span]
        side = 0
        while waiting:
            arc = u, v = waiting.pop(side)
            hits = [i for i, corrections in enumerate(wanted) if hypothesis[u[1] : v[1]] in corrections]
            if not hits:
                weights[arc] += arcs[arc][0] != arcs[arc][1]
                side = -1 - side
                continue
            weights[arc] = -STEP * len(listed)
            if span[0] == span[1]:
                wanted = wanted[: hits[-1]] if side else wanted[hits[0] + 1 :]
                while waiting and (waiting[-1][1] != u if side else waiting[0][0] != v):
                    weights[waiting.pop(side)] += 1
    return weights


def literal_proposals(source, hypothesis, gold, max_unchanged):
    listed, arcs = all_arcs(source, hypothesis, max_unchanged)
    weights = weigh(listed, arcs, hypothesis, gold)
    distance, before, settled = {(0, 0): 0}, {}, False
    while not settled:
        settled = True
        for u, v in listed:
            if u in distance and (v not in distance or distance[u] + weights[u, v] < distance[v]):
                distance[v], before[v], settled = distance[u] + weights[u, v], u, False
    proposals, v = [], (len(source), len(hypothesis))
    while v in before:
        u = before[v]
        if arcs[u, v][0] != arcs[u, v][1]:
            proposals.insert(0, (u[0], v[0], hypothesis[u[1] : v[1]]))
        v = u
    return proposals


def random_case(rng):
    """Few kinds of token make many ties, and gold edits cut from the hypothesis often match."""
    alphabet = "abcdefghijklmnopqrst"[: rng.choice([2, 3, 4, 6, 20])]
    source = rng.choices(alphabet, k=rng.randint(0, rng.choice([5, 9, 16])))
    hypothesis = list(source)
    for _ in range(rng.randint(0, 4)):
        start = rng.randint(0, len(hypothesis))
        new = rng.choices(alphabet, k=rng.randint(0, 3)) * rng.choice([1, 1, 1, 3])
        hypothesis[start : start + rng.randint(0, 3)] = new
    gold = []
    for _ in range(rng.randint(0, 5)):
        start = rng.randint(0, len(source))
        end = min(len(source), start + rng.choice([0, 0, 1, 1, 2, 3]))
        places = [max(0, start + rng.randint(-2, 2)) for _ in range(rng.randint(1, 2))]
        corrections = tuple(tuple(hypothesis[j : j + rng.randint(0, 3)]) for j in places)
        gold.append(Annotation(start, end, "S", corrections))
    return tuple(source), tuple(hypothesis), sorted(gold), rng.choice([0, 1, 2, 2, 2, 3])


def fast_proposals(source, hypothesis, gold, max_unchanged):
    parts = pieces(source, hypothesis, max_unchanged)
    return [found for part in parts for found in propose(part, hypothesis, gold, max_unchanged)]


@pytest.mark.parametrize("seed", range(3))
def test_the_search_proposes_the_same_edits_as_the_literal_rules(seed):
    rng = random.Random(seed)
    for _ in range(500):
        case = random_case(rng)
        assert fast_proposals(*case) == literal_proposals(*case), case


@pytest.mark.parametrize("repeats", [2, 3, 5])
@pytest.mark.parametrize("tail", ["", "fgh"])
def test_loops_follow_the_literal_rules(repeats, tail):
    gold = [Annotation(2, 4, "W", (("d", "c"),)), Annotation(5, 5, "M", (("c", "d"),))]
    case = tuple("abcdefgeh"), tuple("ab" + "cde" * repeats + tail), gold, 2
    assert fast_proposals(*case) == literal_proposals(*case)


def test_the_careful_pass_alone_follows_the_literal_rules(monkeypatch):
    """Few cases get past the first pass, so this one takes its place."""
    monkeypatch.setattr(search, "_first_pass", lambda distances, kept: Sweep(distances, kept, 99).run())
    search.changing_arcs.cache_clear()
    rng = random.Random(3)
    for _ in range(500):
        case = random_case(rng)
        assert fast_proposals(*case) == literal_proposals(*case), case
