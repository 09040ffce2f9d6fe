import math
from dataclasses import asdict
from random import Random

import pytest

from copygec.correction.assessment import judged
from copygec.correction.candidates.examining import Examiner
from copygec.correction.decision import fitting
from copygec.correction.decision.judge import Judge, confidence, judge_of
from copygec.correction.decision.regression import Example, regress, rescale
from copygec.store.manifest import Manifest
from copygec.text.edits import make_edit
from copygec.text.table import Record
from tests.correction.reader import ScriptedReader


def test_regression_finds_the_odds_of_each_group():
    examples = [Example({"x": x}, n < right) for x, right in ((0, 20), (1, 75)) for n in range(100)]
    weights = regress(examples, ["x"], {}, 1e-6)
    assert weights == pytest.approx({"bias": math.log(1 / 4), "x": math.log(3 * 4)}, abs=1e-3)


def test_regression_recovers_a_product():
    rng, truth = Random(0), {"bias": -0.5, "a": 1.0, "b": 0.0, "a*b": -1.5}
    signals = [{"a": rng.gauss(0, 1), "b": rng.gauss(0, 1)} for _ in range(4000)]
    examples = [Example(each, rng.random() < confidence(truth, each)) for each in signals]
    assert regress(examples, ["a", "b", "a*b"], {}, 1) == pytest.approx(truth, abs=0.15)


def test_held_weights_stay_and_the_rest_make_up_the_odds():
    """The held bias gives odds of 1 to 4, and the examples have 3 to 1."""
    examples = [Example({"x": 1}, n < 75) for n in range(100)]
    weights = regress(examples, ["x"], {}, 1e-6, held={"bias": math.log(1 / 4)})
    assert weights == pytest.approx({"bias": math.log(1 / 4), "x": math.log(3 * 4)}, abs=1e-3)


def test_few_examples_move_a_prior_little_and_many_overrule_it():
    prior = {"bias": 6.0, "x": 1.0}
    none, few, many = (regress([Example({"x": 0}, False)] * n, ["x"], prior, 60) for n in (0, 3, 3000))
    assert none == prior
    assert 5.7 < few["bias"] < 6
    assert many["bias"] < -2


def test_rescaling_finds_the_odds_and_keeps_the_weights_in_proportion():
    """The odds are 1 to 4 where the old weights give a log-odds of 0, and 3 to 1 where they give 2."""
    groups = ({"x": 0, "y": 1}, 20), ({"x": 1, "y": 1}, 75)
    examples = [Example(signals, n < right) for signals, right in groups for n in range(100)]
    stretch = math.log(3 * 4) / 2
    expected = {"bias": stretch + math.log(1 / 4), "x": 2 * stretch, "y": -stretch}
    assert rescale(examples, {"bias": 1, "x": 2, "y": -1}, 1e-6) == pytest.approx(expected, abs=1e-3)


def test_narrow_pairs_give_an_earlier_judge_no_new_opinions():
    judge, _ = fitted(100, Judge({"decoder": 1, "inserts": -2}, {"decoder": 1}, {}, 0.65))
    assert judge.first.keys() == {"bias", "decoder", "inserts"}
    assert judge.first["inserts"] == pytest.approx(-2 * judge.first["decoder"], abs=1e-3)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ((3, 4, "兴"), True),
        ((3, 4, "新"), False),
        ((3, 4, ""), False),
        ((5, 6, ""), True),
        ((6, 7, ""), True),
    ],
)
def test_an_edit_is_right_if_it_is_a_step_towards_any_reference(edit, expected):
    record = Record(1, "我很高心，很很好", ("我很高兴，很很好", "我很高心，很好"))
    assert fitting.is_right(record, make_edit(record.source, *edit)) == expected


def fitted(count, earlier=None, role="also"):
    """The decoder is as sure of both edits, but 兴 is right nine times in ten, and 的 twice."""
    records = []
    for n in range(count):
        records.append(Record(n, "我很高心。", ("我很高兴。" if n % 10 else "我很高心。",)))
        records.append(Record(n, "这是中国菜。", ("这是中国菜。" if n % 5 else "这是中国的菜。",)))
    examiner = Examiner(ScriptedReader({"高心": ("高兴", 0.6), "国菜": ("国的菜", 0.6)}), "")
    cases = list(fitting.examine(examiner, records, role))
    judge = fitting.fit(examiner, cases, "".join(record.source for record in records), earlier)
    return judge, [case.examined.candidates[0].confidence for case in cases[:2]]


def test_a_fitted_confidence_is_the_share_that_was_right():
    assert fitted(100)[1] == pytest.approx([0.9, 0.2], abs=0.02)


def test_a_false_alarm_in_a_correct_dev_record_counts_twice():
    assert fitted(100, role="dev")[1] == pytest.approx([9 / (9 + 2 * 1), 2 / (2 + 2 * 8)], abs=0.02)


def test_the_same_edit_is_trusted_less_in_text_like_the_native_writers():
    """It is right four times in five for both, and a native's wrong edit weighs four right ones."""
    examiner = Examiner(ScriptedReader({"高心": ("高兴", 0.6)}), "")
    texts = "我和妈妈都很高心。", "该集团董事会对第3季度财报披露的营收增幅表示高心。"
    cases = []
    for role, text in zip(("also", "native"), texts, strict=True):
        records = [Record(n, text, (text.replace("心", "兴") if n % 5 else text,)) for n in range(300)]
        cases += fitting.examine(examiner, records, role)
    judge = fitting.fit(examiner, cases, "".join(texts))
    confidences = [found.edits[0].confidence for found in judged(examiner, judge)(list(texts))]
    assert confidences == pytest.approx([0.8, 0.5], abs=0.02)


def test_native_writers_do_not_change_how_a_learner_is_judged():
    """The same edit is right four times in five for the learners, and never for the natives."""
    examiner = Examiner(ScriptedReader({"高心": ("高兴", 0.6)}), "")
    plain, formal = "我和妈妈都很高心。", "该集团董事会对第3季度财报披露的营收增幅表示高心。"
    learners = [Record(n, plain, (plain.replace("心", "兴") if n % 5 else plain,)) for n in range(300)]
    alone, together = (
        fitting.fit(
            examiner,
            [*fitting.examine(examiner, learners, "also"), *fitting.examine(examiner, natives, "native")],
            plain + formal,
        )
        for natives in ([], [Record(n, formal, (formal,)) for n in range(300)])
    )
    assert {term for term in alone.closer if alone.closer[term] != together.closer[term]} <= {
        term for term in alone.closer if "native" in term
    }
    for_learner, for_native = (
        found.edits[0].confidence for found in judged(examiner, together)([plain, formal])
    )
    assert for_learner == pytest.approx(0.8, abs=0.02)
    assert for_native < 0.1


def test_few_pairs_make_no_new_judge_and_barely_move_an_earlier_one():
    assert fitted(20)[0] is None
    judge, confidences = fitted(1, Judge({"decoder": 1}, {"decoder": 1}, {}, 0.65))
    assert judge.hint_threshold == 0.65
    assert confidences == pytest.approx([0.6, 0.6], abs=0.2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"first": {"decoder*telepathy": 1}}, "weighs telepathy, which is unknown to this copygec"),
        ({"first": {"mask_lead": 1}}, "weighs mask_lead"),
        ({"word": {"doubt": "much"}}, "damaged"),
        ({"word": {"doubt": math.nan}}, "damaged"),
        ({"closer": None}, "damaged"),
        ({"other": 1}, "damaged"),
    ],
)
def test_a_stored_judge_that_cannot_be_used_is_refused(tmp_path, change, message):
    sound = asdict(Judge({"bias": 1}, {"mask_lead": 1}, {"doubt": 1}, 0.5))
    assert judge_of(Manifest((), 0.5, sound))
    with pytest.raises(ValueError, match=rf"model\.json: .*{message}"):
        judge_of(Manifest((), 0.5, sound | change, path=tmp_path / "model.json"))
