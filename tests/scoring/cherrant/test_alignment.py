import random
from functools import cache

import pytest

from copygec.scoring.cherrant.likeness import UNIT, substitution_cost
from copygec.scoring.cherrant.merging import character_edits
from copygec.scoring.cherrant.operations import _Table
from copygec.text.edits import apply_edits


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("我很高心", "我很高兴", [(3, 4, "兴", "S")]),
        ("我的的的书", "我的书", [(1, 3, "", "R")]),
        ("我学校", "我要去学校", [(1, 1, "要去", "M")]),
        ("我买苹果了", "我买西红柿了", [(2, 4, "西红柿", "S")]),
        ("他学习努力。", "他努力学习。", [(1, 5, "努力学习", "W")]),
        ("我打算去北京旅行明天", "明天我打算去北京旅行", [(0, 10, "明天我打算去北京旅行", "W")]),
        ("猫喜欢追狗", "狗喜欢追猫", [(0, 5, "狗喜欢追猫", "W")]),
        ("你好，我们走", "你好我们走，", [(2, 3, "", "R"), (6, 6, "，", "M")]),  # A mark doesn't move.
        ("在说", "再", [(0, 2, "再", "S")]),
        ("", "好", [(0, 0, "好", "M")]),
    ],
)
def test_edits(source, target, expected):
    edits = character_edits(source, target)[0]
    assert [(edit.start, edit.end, edit.replacement, edit.type) for edit in edits] == expected


def test_substitution_is_cheaper_for_a_shared_reading_and_between_marks():
    unrelated = substitution_cost("在", "书")
    assert substitution_cost("买", "卖") < substitution_cost("，", "。") < unrelated < 2 * UNIT


def test_every_alignment_gives_the_target():
    rng = random.Random(0)
    for _ in range(1000):
        source, target = ("".join(rng.choices("在再的地我，。", k=rng.randint(0, 12))) for _ in range(2))
        ways = character_edits(source, target)
        assert {apply_edits(source, edits) for edits in ways} == {target}


def test_the_band_loses_no_cheaper_alignment():
    @cache
    def cost(a, b):
        if not a or not b:
            return UNIT * len(a + b)
        if a[-1] == b[-1]:
            return cost(a[:-1], b[:-1])
        options = [cost(a[:-1], b) + UNIT, cost(a, b[:-1]) + UNIT]
        options.append(cost(a[:-1], b[:-1]) + substitution_cost(a[-1], b[-1]))
        for n in range(2, min(len(a), len(b)) + 1):
            if cost(a[: 1 - n], b[: 1 - n]) == cost(a[:-n], b[:-n]):
                break
            if sorted(a[-n:]) == sorted(b[-n:]):
                options.append(cost(a[:-n], b[:-n]) + UNIT * (n - 1))
                break
        return min(options)

    rng = random.Random(1)
    for _ in range(300):
        source = "".join(rng.sample("我们在再的地学校看书，。", 8))
        target = "".join(rng.sample(source[:4], 4)) + rng.choice(["", "去"]) + source[rng.randint(4, 6) :]
        assert _Table(source, target).cost(len(source), len(target)) == cost(source, target), (source, target)


def test_ties_that_multiply_are_bounded():
    assert 1 < len(character_edits("的确，我们都知道" * 40, "，的确我们都知道" * 40)) <= 32


def test_a_long_line_has_the_edits_of_its_parts():
    source = "".join(chr(0x4E00 + i) for i in range(6000))
    target = "".join("〇" if i % 500 == 7 else character for i, character in enumerate(source))
    (edits,) = character_edits(source, target)
    assert [(edit.start, edit.end) for edit in edits] == [(i, i + 1) for i in range(7, 6000, 500)]
