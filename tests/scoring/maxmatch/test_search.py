"""The search against a literal version of MaxMatch's rules, which builds every arc."""

import random

import pytest

from copygec.scoring.m2 import Annotation
from copygec.scoring.maxmatch import search
from copygec.scoring.maxmatch.lattice import pieces
from copygec.scoring.maxmatch.metric import propose
from copygec.scoring.maxmatch.sweep import Sweep
from tests.scoring.maxmatch.literal import literal_proposals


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
