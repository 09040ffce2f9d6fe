import json
import random
from functools import cache

import pytest

from copygec.scoring import score_chars
from copygec.scoring.cherrant.likeness import UNIT, substitution_cost
from copygec.scoring.cherrant.merging import character_edits
from copygec.scoring.cherrant.operations import _table
from copygec.text.edits import apply_edits

REFERENCES = (
    "1\t我很高心。\t我很高兴。\t我很开心。\n2\t他去了了学校。\t他去了学校上课。\n3\t天气很好。\t没有错误\n"
)
HYPOTHESIS = "我很开心。\n他去了学校。\n天气真好。\n"


def counts(result):
    return result["correct"], result["proposed"], result["gold"]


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
        assert _table(source, target)[0][-1][-1] == cost(source, target), (source, target)


def test_ties_that_multiply_are_bounded():
    assert 1 < len(character_edits("的确，我们都知道" * 40, "，的确我们都知道" * 40)) <= 32


def test_the_best_reference_is_chosen(write, score):
    result = score("--metric", "chars", write("hyp", HYPOTHESIS), write("ref", REFERENCES))
    assert counts(result) == (2, 3, 3)
    by_type = {kind: counts(typed) for kind, typed in result["by_type"].items()}
    assert by_type == {"R": (1, 1, 1), "M": (0, 0, 1), "S": (1, 2, 1), "W": (0, 0, 0)}


@pytest.mark.parametrize(
    ("hypothesis", "reference", "expected"),
    [
        ("我 很高兴\u3000。", ("我很 高心。", ["我很高兴 。"]), (1, 1, 1)),
        ("我們走", ("我们走", ["我们走"]), (0, 0, 0)),
        ("我们走", ("我們走", ["我們走"]), (1, 1, 1)),
        ("效果显著", ("效果显著", ["没有错误"]), (0, 0, 0)),
        ("我走", ("我们走", ["无法标注"]), (0, 0, 0)),
        ("我走", ("我们走", ["无法标注", "我们跑"]), (0, 1, 1)),
    ],
)
def test_whitespace_script_and_markers(hypothesis, reference, expected):
    assert score_chars([hypothesis], [reference]).counts == expected


def test_m2_cut_into_words_is_aligned_again(write, score):
    gold = "S 我 很 高心 。\nA 2 3|||S|||高兴|||REQUIRED|||-NONE-|||0\n"
    assert counts(score("--metric", "chars", write("hyp", "我很高兴。\n"), write("ref", gold))) == (1, 1, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_tables_as_spreadsheets_save_them(write, score, encoding):
    plain = score("--metric", "chars", write("hyp", HYPOTHESIS), write("ref", REFERENCES))
    saved = ("id\tsource\ttarget\n" + REFERENCES + "\n").replace("\n", "\t\t\r\n")
    rows = zip(REFERENCES.splitlines(), HYPOTHESIS.splitlines(), strict=True)
    outputs = "".join("\t".join([*row.split("\t")[:2], line]) + "\r\n" for row, line in rows)
    assert score("--metric", "chars", write("hyp", outputs, encoding), write("ref", saved, encoding)) == plain


@pytest.mark.parametrize(
    ("whole", "broken", "line"),
    [("他去了了", "他去\n了了", 2), ("学校上课", "学校\n上课", 3), ("我很高兴", "我很\n高兴", 2)],
)
def test_a_broken_record_names_its_line(write, refused, whole, broken, line):
    reference = write("ref", REFERENCES.replace(whole, broken))
    assert f"{reference}:{line}: " in refused(
        "score", "--metric", "chars", write("hyp", HYPOTHESIS), reference
    )


def test_files_that_dont_belong_together(write, refused):
    def message(hypothesis, reference):
        return refused("score", "--metric", "chars", write("hyp", hypothesis), write("ref", reference))

    outputs = "1\t我很高心。\t我很高兴。\n2\t他去了了学校。\t他去了学校。\n3\t天气很好。\t天气很好。\n"
    assert "swapped" in message(REFERENCES, HYPOTHESIS)
    assert "swapped" in message(REFERENCES, outputs)
    assert "hyp has 1 line, but" in message("好\n", REFERENCES)
    assert "hyp:2: the source differs" in message(outputs.replace("了了", "了"), REFERENCES)


def test_agreement_with_cherrant(shared, score):
    folder = shared / "scoring/chars"
    expected = json.loads((folder / "expected.json").read_text())
    from_text = score("--metric", "chars", folder / "hypothesis.tsv", folder / "references.tsv")
    assert from_text["f"] == pytest.approx(expected["f"], abs=0.005)
    from_m2 = score("--metric", "chars", folder / "hypothesis.m2", folder / "references.m2")
    assert counts(from_m2) == counts(expected)
    assert {kind: round(typed["f"], 4) for kind, typed in from_m2["by_type"].items()} == expected["f_by_type"]
