import random

import pytest
from click.testing import CliRunner

from copygec.cli.score import command
from copygec.scoring import score_chars, score_sentences
from copygec.scoring.aligned_edits import Agreement, count_edits
from copygec.text.widths import FULL_WIDTH, with_widths_of


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("你好,我很高心.", "你好，我很高兴。", "你好,我很高兴."),
        ("他来了,他说", "他来了，她说", "他来了,她说"),
        ("注意: 先安装", "注意：先安装", "注意: 先安装"),
        ('所谓"绿色"', "所谓“绿色”", '所谓"绿色"'),
        ("你好，我", "你好,我", "你好，我"),
        ("苹果,香蕉", "苹果、香蕉", "苹果、香蕉"),
        ("他说”好”", "他说“好”", "他说“好”"),
        ("好 的", "好的。", "好的。"),
    ],
)
def test_only_changes_of_width_are_undone(source, target, expected):
    assert with_widths_of(source, target) == expected


def test_a_text_that_is_only_widened_comes_back_whole():
    rng = random.Random(0)
    for _ in range(300):
        source = "".join(rng.choices("我你,，.。()! 1", k=rng.randrange(12)))
        assert with_widths_of(source, source.translate(FULL_WIDTH)) == source


def test_a_width_counts_on_dev_only_where_a_reference_mends_one():
    assert count_edits("好,走", "好，走", ["好,走"]) == Agreement(0, 0, 0, 1, 0)
    assert count_edits("好,走", "好，走", ["好，走"]) == Agreement(1, 1, 1, 0, 0)


@pytest.mark.parametrize("score", [score_chars, score_sentences])
def test_the_scorers_ignore_widths_only_if_asked_and_say_so(score):
    outputs, references = ["你好，我很高兴"], [("你好,我很高心", ["你好,我很高兴"])]
    strict, kind = score(outputs, references), score(outputs, references, ignore_width=True)
    assert (len(strict.sentences[0].spurious), len(kind.sentences[0].spurious)) == (1, 0)
    assert len(kind.sentences[0].matched) == 1
    assert "width" in kind.signature
    assert "width" not in strict.signature


@pytest.mark.parametrize("metric", ["chars", "sentences"])
def test_the_command_takes_the_option(metric, tmp_path):
    (output := tmp_path / "output.txt").write_text("你好，我很高兴\n", "utf-8")
    (gold := tmp_path / "gold.tsv").write_text("你好,我很高心\t你好,我很高兴\n", "utf-8")
    result = CliRunner().invoke(command, [str(output), str(gold), "--metric", metric, "--ignore-width"])
    assert "100.00" in result.output
    assert "width:ignored" in result.output
