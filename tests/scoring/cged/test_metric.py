import json

import pytest
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.scoring import Diagnosis
from copygec.scoring.cged.diagnoses import diagnose

TRUTH = "a1, 4, 4, S, 兴\na2, 2, 2, M, 要, 想\na2, 6, 6, R\na3, correct\na4, correct\na5, correct\na6,\n"
SOURCES = {"a1": "我很高心。", "a2": "我去学校。了", "a3": "很好。", "a4": "你好。", "a5": "再见。"}
CORRECTED = {"a1": "我很高兴。", "a2": "我想去学校。了", "a3": "很好啊。", "a4": "你好。", "a5": "再见。"}


def levels(result):
    return {
        name: (level["correct"], level["proposed"], level["gold"]) for name, level in result["levels"].items()
    }


def test_levels_worked_out_on_paper(write, score):
    answers = "a1, 4, 4, S, 新, 星\na2, 2, 2, M, 想\na2, 5, 6, R\na2, 5, 6, R\na3, 1, 2, W\na4, correct\n"
    result = score("--metric", "cged", write("hyp", answers), write("ref", TRUTH))
    assert levels(result) == {
        "detection": (2, 3, 2),
        "identification": (3, 4, 3),
        "position": (2, 4, 3),
        "correction": (1, 3, 3),
    }
    assert result["levels"]["detection"]["f1"] == pytest.approx(0.8)
    assert (result["false_positives"], result["correct_units"]) == (2, 3)  # a3, and a5 for its silence.
    assert [result["by_type"][kind]["correct"] for kind in "RMSW"] == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("corrected", "expected"),
    [
        ("他学习努力。", []),
        ("他努力学习。", [Diagnosis(2, 5, "W")]),
        ("他学习很努力。", [Diagnosis(4, 4, "M", ("很",))]),
        ("他努力。", [Diagnosis(2, 3, "R")]),
        ("他工作努力。", [Diagnosis(2, 3, "S", ("工作",))]),
        ("他学习 努力。", []),
    ],
)
def test_diagnoses_of_a_corrected_sentence(corrected, expected):
    assert diagnose("他学习努力。", corrected) == expected


@pytest.mark.parametrize("layout", ["{text}", "(sid={name})\t{text}", "{name}\t{source}\t{text}"])
def test_corrected_sentences(write, score, layout):
    lines = "".join(layout.format(name=k, source=SOURCES[k], text=v) + "\n" for k, v in CORRECTED.items())
    sources = write("input", "".join(f"(sid={name})\t{text}\r\n" for name, text in SOURCES.items()))
    flags = [] if "source" in layout else ["--source", sources]
    result = score("--metric", "cged", *flags, write("hyp", lines), write("ref", TRUTH))
    assert (levels(result)["position"], levels(result)["correction"]) == ((2, 3, 3), (2, 3, 3))
    assert result["false_positives"] == 1


def test_a_truth_without_answers_has_no_correction_level(write, score):
    result = score("--metric", "cged", write("hyp", "1, 2, 2, S, 好\n"), write("ref", "1, 2, 2, S\n"))
    assert list(result["levels"]) == ["detection", "identification", "position"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a2, 3, 2, R", "3 to 2 is no span"),
        ("a2, 0, 2, R", "count from 1"),
        ("a2, 1, 2, X", "R, M, S or W"),
        ("a2, 1, 2", "two offsets and a type"),
        ("a1, 1, 1, R", "both as correct and with an error"),
        ("a2 correct", "expected 'id, correct'"),
        ("a2, 1, 1, S, 好a3, correct", "two records"),
        ("a2, 1, 1, S, 好a3, 2, 2, R", "two records"),
    ],
)
def test_a_bad_line_is_named(write, refused, line, cause):
    answers = write("hyp", f"a1, correct\n{line}\n")
    message = refused("score", "--metric", "cged", answers, write("ref", TRUTH))
    assert f"{answers}:2: " in message
    assert cause in message


def test_the_wrong_kind_of_file(write, refused):
    truth = write("ref", TRUTH)
    assert "--source" in refused("score", "--metric", "cged", write("hyp", "我很高兴。\n"), truth)
    assert "ids aren't in the truth" in refused(
        "score", "--metric", "cged", write("hyp", "7, correct\n"), truth
    )


def test_official_counts(shared, score):
    folder = shared / "scoring/cged"
    expected = json.loads((folder / "expected.json").read_text())
    result = score("--metric", "cged", folder / expected["hypothesis"], folder / expected["reference"])
    assert levels(result) == levels(expected)
    for key in ("false_positives", "correct_units", "false_positive_rate"):
        assert round(result[key], 4) == expected[key]


def test_ids_on_one_side_only_are_noted(write):
    files = write("hyp", "a1, correct\na2, correct\nb1, correct\n"), write("ref", TRUTH)
    noted = CliRunner().invoke(main, ["score", "--metric", "cged", *files]).stderr
    assert "ids of the truth that it lacks: 3; ids that the truth lacks: 1" in noted
