import pytest

from copygec.scoring import score_sentences

# Source, reference, hypothesis.
SENTENCES = [
    ("我很高心", "我很高兴", "我很高兴"),  # Detected and corrected.
    ("我门去学笑", "我们去学校", "我们去学效"),  # Detected only.
    ("他门在见", "他们再见", "他们在见"),  # Half of the positions: neither.
    ("天汽很好", "天气很好", "天汽很好"),  # Left alone.
    ("因该去", "应该去", "因该去"),  # Left alone.
    ("你好", "你好", "您好"),  # A false alarm.
    ("再见", "再见", "再见"),
    ("谢谢", "谢谢", "谢谢"),
]


def test_counts_worked_out_on_paper(write, score):
    hypothesis = write("hyp", "".join(f"{line}\n" for _, _, line in SENTENCES))
    reference = write("ref", "".join(f"{source}\t{target}\n" for source, target, _ in SENTENCES))
    result = score("--metric", "sentences", hypothesis, reference)
    figures = {
        name: [level[key] for key in ("precision", "recall", "f1")]
        for name, level in result["levels"].items()
    }
    assert figures["detection"] == pytest.approx([2 / 4, 2 / 5, 4 / 9])
    assert figures["correction"] == pytest.approx([1 / 4, 1 / 5, 2 / 9])
    # Of 7 wrong characters, 4 were changed and 3 of those rightly. One more was changed needlessly.
    assert figures["char_detection"] == pytest.approx([4 / 5, 4 / 7, 2 / 3])
    assert figures["char_correction"] == pytest.approx([3 / 5, 3 / 7, 1 / 2])
    assert result["false_positive_rate"] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("hypothesis", "targets", "detection", "correction"),
    [
        ("我去学校", ["我在学校", "我去学校"], (1, 1, 1), (1, 1, 1)),
        ("我到学校", ["我去学校"], (1, 1, 1), (0, 1, 1)),
        ("我学校好", ["我去学校"], (0, 1, 1), (0, 1, 1)),
        ("我学校", ["我去学校", "没有错误"], (0, 0, 0), (0, 0, 0)),
        ("我去学校", ["无法标注"], (0, 0, 0), (0, 0, 0)),
    ],
)
def test_several_references_and_changes_of_length(hypothesis, targets, detection, correction):
    levels = score_sentences([hypothesis], [("我学校", targets)]).levels
    assert levels == {"detection": detection, "correction": correction}


@pytest.mark.parametrize(
    ("hypothesis", "targets", "detection", "correction"),
    [
        ("我们去学效", ["我们去学校"], (2, 2, 2), (1, 2, 2)),
        ("我们去学校啊", ["我们去学校"], (2, 2, 2), (1, 2, 2)),  # 笑 became two characters.
        ("啊我们去学校", ["我们去学校"], (2, 3, 2), (2, 3, 2)),
        ("我们去学笑", ["你们到学校", "我们去学校"], (1, 1, 2), (1, 1, 2)),
        ("我门去学笑", ["我们去学校"], (0, 0, 2), (0, 0, 2)),
    ],
)
def test_characters(hypothesis, targets, detection, correction):
    levels = score_sentences([hypothesis], [("我门去学笑", targets)], by_character=True).levels
    assert (levels["char_detection"], levels["char_correction"]) == (detection, correction)
