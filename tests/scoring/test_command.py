import json
import subprocess
import sys
from pathlib import Path

import pytest

import copygec.scoring


def test_types_add_up_and_other_corpora_are_typed_by_shape(files, score):
    result = score(*files[1:])
    by_type = {
        kind: [typed[key] for key in ("correct", "proposed", "gold")]
        for kind, typed in result["by_type"].items()
    }
    assert by_type == {"R": [0, 0, 1], "M": [0, 1, 0], "S": [0, 0, 1], "W": [1, 1, 1]}
    assert (result["precision"], result["recall"], result["f"]) == pytest.approx((1 / 2, 1 / 3, 5 / 11))


def test_several_systems_make_one_table(files, run):
    heading, first, second = (line.split() for line in run("score", *files).splitlines()[:3])
    assert heading == ["System", "Correct", "Proposed", "Gold", "P", "R", "F0.5", "95%", "interval", "p"]
    assert first == [files[0], "1", "1", "3", "100.00", "33.33", "71.43", "0.00–100.00"]
    assert second[:7] == [files[1], "1", "2", "3", "50.00", "33.33", "45.45"]
    records = [json.loads(line) for line in run("score", "--json", *files).splitlines()]
    assert [record["p_value"] for record in records] == [None, pytest.approx(float(second[-1]), abs=1e-4)]


def test_the_signature_changes_with_what_changes_a_score(files, write, score):
    first, second, gold = files
    text = Path(gold).read_text("utf-8")
    signature = score(first, gold)["signature"]
    assert signature.startswith("metric:maxmatch|beta:0.5|unchanged:2|case:kept|seg:given|ref:")
    assert signature.endswith(f"|copygec:{copygec.__version__}")
    assert score(second, write("saved", text.replace("\n", "\r\n"), "utf-16"))["signature"] == signature
    options = ["--raw", "--beta=1", "--max-unchanged-words=1", "--ignore-whitespace-casing", "--metric=chars"]
    others = [score(option, first, gold)["signature"] for option in options]
    others.append(score(first, write("other", text.replace("高兴", "开心")))["signature"])
    assert len({signature, *others}) == 7


def test_explanations_spell_out_control_characters(files, write, run):
    printed = run("score", "--explain", write("hyp", "我 很 \x1b[2J 。\n他 努力 学习 了 了 。\n"), files[2])
    assert "spurious    S 2:3  高心 → \\x1b[2J" in printed
    assert "matched     W 1:3  学习 努力 → 努力 学习" in printed
    assert "missed      R 4:5  了 → ∅" in printed


def test_refusals(files, write, refused):
    first, _, gold = files
    assert "--raw doesn't apply" in refused("score", "--metric", "chars", "--raw", first, gold)
    assert "overwrite" in refused("score", "--html", gold, first, gold)
    assert "swapped" in refused("score", gold, first)
    assert "beta" in refused("score", "--beta", "nan", first, gold)
    unsegmented = write("hyp", "我很高兴。\n他努力学习了。\n")
    assert f"{unsegmented}: the text isn't cut into words" in refused("score", unsegmented, gold)


def test_the_reference_may_come_from_a_pipe_for_several_systems(files):
    command = [sys.executable, "-m", "copygec", "score", "--json", *files[:2], "-"]
    done = subprocess.run(command, input=Path(files[2]).read_bytes(), capture_output=True, check=True)
    assert [json.loads(line)["proposed"] for line in done.stdout.splitlines()] == [1, 2]


def test_the_api_needs_neither_torch_nor_fairseq():
    program = """
import sys
from copygec.scoring import *
gold = [annotate("我很高心。", ["我很高兴。"], "word")]
scores = [score_maxmatch(["我很高兴。"], gold, raw=True), score_chars(["我很高心。"], gold)]
print([score.f for score in scores], len(html_report([("ours", scores[0])])) > 0)
print({"torch", "fairseq", "numpy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout == "[1.0, 0.0] True\nset()\n"
