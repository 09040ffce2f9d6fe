import json
from dataclasses import replace

import pytest

from copygec.correction.record import Correction
from copygec.errors import InputError
from copygec.research.experiment.plan import Variant
from copygec.research.experiment.proposals import Proposals, write_proposals
from copygec.research.experiment.results import Result, compared, read_result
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
