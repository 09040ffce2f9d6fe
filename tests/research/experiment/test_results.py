import csv
import json
from dataclasses import replace

import pytest

from copygec.correction.record import Correction
from copygec.errors import InputError
from copygec.research.experiment.plan import Variant
from copygec.research.experiment.proposals import Proposals, write_proposals
from copygec.research.experiment.results import Result, compared, read_result
from copygec.research.experiment.tables import as_csv, as_markdown
from copygec.scoring import score_chars
from copygec.text.edits import make_edit


def proposal(source, at, text, confidence):
    return Correction(source, "", (replace(make_edit(source, at, at + 1, text), confidence=confidence),))


@pytest.fixture
def variant(tmp_path):
    (tmp_path / "dev").write_text("我很高心\t我很高兴\n他是学生\t他是学生\n她是老师\t她是老师\n", "utf-8")
    (tmp_path / "test").write_text("他不知到\t他不知道\n天气很好\t天气很好\n", "utf-8")
    dev = [
        proposal("我很高心", 3, "兴", 0.6),
        proposal("他是学生", 0, "她", 0.3),
        proposal("她是老师", 0, "他", 0.8),
    ]
    test = [proposal("他不知到", 3, "道", 0.7), proposal("天气很好", 2, "真", 0.5)]
    write_proposals(tmp_path / "proposals.json", Proposals(test, dev, 0.9, 0.8))
    facts = {"perplexity": None, "parameters": 9, "seconds": 1, "updates": 2, "curve": [], "lexicon": ""}
    (tmp_path / "run.json").write_text(json.dumps(facts))
    return Variant("a", dev=str(tmp_path / "dev"), test=str(tmp_path / "test"), metric="chars")


def test_the_threshold_comes_from_dev_and_applies_to_the_test(variant, tmp_path):
    result = read_result(variant, 1, tmp_path)
    assert (result.threshold, result.score, result.correct_changed) == (0.6, 100, 50)
    assert result.unthresholded == pytest.approx(100 * 1.25 / 2.25)
    assert (result.alpha_correct, result.alpha_faulty) == (0.9, 0.8)
    assert (tmp_path / "output.txt").read_text("utf-8") == "他不知道\n天气很好\n"


def test_proposals_for_other_sentences_are_refused(variant, tmp_path):
    (tmp_path / "test").write_text("他不知倒\t他不知道\n天气很好\t天气很好\n", "utf-8")
    with pytest.raises(InputError, match="other dev or test sentences"):
        read_result(variant, 1, tmp_path)


def test_a_run_is_set_against_its_own_seed_or_else_the_first():
    gold = [("我很高心", ["我很高兴"])] * 20
    right, wrong = (score_chars([text] * 20, gold) for text in ("我很高兴", "我很高心"))
    others = [Result(1, edits=wrong), Result(2, edits=right)]
    assert compared(Result(2, edits=right), others).p_value == 1
    assert compared(Result(3, edits=right), others).p_value < 0.01
    assert compared(Result(1, edits=right), [Result(1, "failed")]).p_value is None


def searched(folder, outputs):
    (folder / "search.txt").write_text("".join(f"D-{n}\t0\t{s}\n" for n, s in enumerate(outputs)), "utf-8")


def test_an_output_that_keeps_little_has_no_rank(variant, tmp_path):
    (tmp_path / "test").write_text("我的的书在这里\t我的书\n" * 3, "utf-8")
    searched(tmp_path, ["我的"] * 3)
    variant = replace(variant, dev="")
    result = read_result(variant, 1, tmp_path)
    assert result.score is result.edits is None and "keeps little" in result.unranked
    table = as_markdown({variant: [result]})
    assert "| a | chars | 1 | 0 |  |  |  |" in table and "a, seed 1: it scores " in table


def test_the_table_has_precision_recall_and_cgeds_levels_and_types(variant, tmp_path):
    (tmp_path / "input").write_text("1\t我很很好\n2\t他不知到\n3\t她高心\n", "utf-8")
    (tmp_path / "truth").write_text("1, 3, 3, R\n2, 4, 4, S\n3, 3, 3, S\n", "utf-8")
    searched(tmp_path, ["他不知道", "天气真好", "我很好", "他不知道", "她高心"])
    variant = replace(variant, dev="", cged_input=str(tmp_path / "input"), cged_truth=str(tmp_path / "truth"))
    (row,) = csv.DictReader(as_csv({variant: [read_result(variant, 1, tmp_path)]}).splitlines())
    expected = {"precision": "50.00", "recall": "100.00", "cged_position": "80.00"}
    expected |= {"cged_R": "100.00", "cged_S": "83.33"}
    assert {name: row[name] for name in expected} == expected
