from itertools import pairwise
from random import Random

import pytest

from copygec.scoring.aligned_edits import count_edits
from copygec.text.alignment import align, mark_errors
from copygec.text.composition import compose
from copygec.text.edits import apply_edits, make_edit


def random_text(rng):
    return "".join(rng.choices("甲乙丙丁😀", k=rng.randrange(12)))


def longest_common(a, b):
    row = [0] * (len(b) + 1)
    for x in a:
        above, row = row, [0]
        for j, y in enumerate(b):
            row.append(above[j] + 1 if x == y else max(row[j], above[j + 1]))
    return row[-1]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("我很高心。", "我很高兴。", [(3, 4, "心", "兴", "S")]),
        ("我高兴。", "我很高兴。", [(1, 1, "", "很", "M")]),
        ("我是很好", "我很好", [(1, 2, "是", "", "R")]),
        ("我也昨天去了", "我昨天也去了", [(1, 4, "也昨天", "昨天也", "W")]),
        ("她说了了吗", "他说了吗", [(0, 1, "她", "他", "S"), (3, 4, "了", "", "R")]),
        ("", "好", [(0, 0, "", "好", "M")]),
        ("好", "好", []),
    ],
)
def test_edits(source, target, expected):
    assert [(e.start, e.end, e.original, e.replacement, e.type) for e in align(source, target)] == expected


@pytest.mark.parametrize(
    ("source", "target", "wrong", "new"),
    [
        ("我很高心。", "我很高兴。", [0, 0, 0, 1, 0], [0, 0, 0, 1, 0]),
        ("我高兴", "我很高兴", [0, 1, 0], [0, 1, 0, 0]),
        ("我是很好", "我很好", [0, 1, 0, 0], [0, 0, 0]),
        ("好", "好吗", [0], [0, 1]),
    ],
)
def test_labels(source, target, wrong, new):
    assert mark_errors(source, target) == (wrong, new)


def test_edits_rebuild_the_target_and_keep_all_they_can():
    rng = Random(1)
    for _ in range(2000):
        source, target = random_text(rng), random_text(rng)
        edits = align(source, target)
        assert apply_edits(source, edits) == target
        assert all(e.original == source[e.start : e.end] != e.replacement for e in edits)
        assert all(a.end < b.start for a, b in pairwise(edits))
        assert mark_errors(source, target)[1].count(0) == longest_common(source, target)


def test_composed_edits_have_the_effect_of_both_rounds():
    rng = Random(2)
    for _ in range(2000):
        first, second, third = (random_text(rng) for _ in range(3))
        edits = compose(first, align(first, second), align(second, third))
        assert apply_edits(first, edits) == third
        assert all(e.original == first[e.start : e.end] for e in edits)


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply_edits("甲乙丙", [make_edit("甲乙丙", 0, 2, ""), make_edit("甲乙丙", 1, 3, "")])


def test_agreement_takes_the_nearest_reference():
    counts = count_edits("她很高心。", "他很高兴。", ["她很开心。", "她很高兴！"])
    assert counts[:3] == (0, 2, 1)  # 心。→ 兴！ is one edit, so nothing matches, and both have one edit.
    counts = count_edits("她很高心了。", "他很高兴了。", ["她很开心了。", "她很高兴了！"])
    assert counts == (1, 2, 2, False, False)
    assert counts.f05 == 0.5
    assert count_edits("好", "很好", ["好"]) == (0, 1, 0, True, True)
