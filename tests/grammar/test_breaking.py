from collections import Counter
from random import Random

import pytest

from copygec.grammar.breaking import break_sentence, breaks
from copygec.grammar.drills import drills
from copygec.grammar.matching import RuleIndex
from copygec.grammar.patterns import requirements
from copygec.grammar.table import POINTS
from copygec.grammar.tagging import keys, tag
from copygec.text.edits import apply_edits

BREAKABLE = [point for point in POINTS.values() if any(rule.weight for rule in point.rules)]


@pytest.mark.parametrize("point", BREAKABLE, ids=lambda point: point.id)
def test_a_point_makes_its_own_example(point):
    edits = [edit for rule in point.rules for edit in breaks(rule, point.right, tag(point.right))]
    assert point.wrong in [apply_edits(point.right, [edit]) for edit in edits]


def test_fifty_points_or_more_make_noise():
    assert len(BREAKABLE) >= 50


def test_a_rare_construction_is_taken_before_a_common_one():
    rng = Random(1)
    points = Counter(break_sentence("我的朋友没把他的作业做完。", rng)[0] for _ in range(200))
    assert sum(count for point, count in points.items() if POINTS[point].group == "ba-bei") > 160
    assert points["de-confused"] < 5


@pytest.mark.parametrize("text", ["", " ", "。", "Hello, world.", "你好！"])
def test_no_rule_applies(text):
    assert break_sentence(text, Random(1)) is None


@pytest.mark.slow
def test_a_break_is_a_real_edit_and_follows_the_seed():
    sentences = drills(draws=2)
    first, again = ([break_sentence(s, rng) for s in sentences] for rng in (Random(1), Random(1)))
    assert first == again
    assert sum(map(bool, first)) > 0.9 * len(sentences)
    for sentence, broken in zip(sentences, first, strict=True):
        if broken:
            edit = broken[1]
            assert sentence[edit.start : edit.end] == edit.original != edit.replacement


def test_the_index_gives_the_rules_whose_needs_are_met_in_their_order():
    rules = [rule for point in POINTS.values() for rule in point.rules]
    index, needs = RuleIndex(rules), {rule: requirements(rule.pattern) for rule in rules}
    for tagged in map(tag, ["", *(point.right for point in POINTS.values())]):
        present = keys(tagged)
        assert index.candidates(tagged) == [r for r in rules if all(need & present for need in needs[r])]
