"""From a reading to edits and hints, with judges simple enough to follow by hand."""

import pytest

from copygec import Corrector
from copygec.correction.assessment import judged
from copygec.correction.candidates.examining import Examiner
from copygec.correction.decision.judge import Judge
from tests.correction.reader import ScriptedReader

# It says what the decoder says, and hints at a word that is kept with a probability of 0.5 or less.
ECHO = Judge({"decoder": 1}, {"decoder": 1}, {"doubt": 1}, 0.5)
SOUNDS = "我很高心兴新他她好各名"


def corrector(reader, judge=ECHO, quick=False, threshold=0.5, rounds=1):
    class Everything:
        def __contains__(self, character):
            return True

    return Corrector(judged(Examiner(reader, SOUNDS, quick), judge), Everything(), threshold, rounds)


def test_the_confidence_is_the_judges_and_nothing_changes_it():
    judge = Judge({"bias": 1, "decoder": 2}, {"bias": -1, "decoder*sounds_alike": 1}, {}, 1)
    reader = ScriptedReader({"高心": ("高兴", 0.8)})
    # The odds are e × 4², and after rereading 4 / e.
    assert [
        corrector(reader, judge, quick).correct("我很高心。").edits[0].confidence for quick in (1, 0)
    ] == [
        0.978,
        0.595,
    ]


def test_a_fix_is_found_though_keeping_is_likelier():
    bold = Judge({"bias": 2, "decoder": 1}, {"bias": 2, "decoder": 1}, {}, 1)
    assert (
        corrector(ScriptedReader({"高心": ("高兴", 0.15)}), bold).correct("我很高心。").target == "我很高兴。"
    )


def test_of_edits_that_touch_the_surest_stands():
    reader = ScriptedReader({"很高心": ("很开心", 0.55), "高心": ("高兴", 0.7)})
    assert corrector(reader).correct("我很高心。").target == "我很高兴。"


def test_only_a_window_round_a_likely_edit_is_reread_and_quick_rereads_nothing():
    text = "山水花草" * 5 + "高心" + "风云雨雪" * 5 + "知到"
    for quick, windows in (False, ["水花草山水花草山水花草高兴风云雨雪风云雨雪风云雨雪"]), (True, []):
        reader = ScriptedReader({"高心": ("高兴", 0.7), "知到": ("知道", 0.12)})
        corrector(reader, quick=quick).correct(text)
        assert reader.read_texts == [text, *windows]


def test_rereading_counts_against_an_edit_that_the_decoder_would_change_back():
    judge = Judge({"decoder": 1}, {"bias": -2, "reverts": -1}, {}, 1)
    fixes = {"高心": ("高兴", 0.7)}
    assert corrector(ScriptedReader(fixes), judge).correct("我很高心。").edits
    assert not corrector(ScriptedReader(fixes | {"高兴": ("高心", 0.6)}), judge).correct("我很高心。").edits


@pytest.mark.parametrize(
    ("text", "fixes", "wanted", "target"),
    [
        ("我很高心。", {"高心": ("高新", 0.05)}, "兴", "我很高兴。"),
        ("我很高心。", {"高心": ("高新", 0.05)}, "心", "我很高心。"),
        ("我很高心。", {"高心": ("高新", 0.05)}, "好", "我很高心。"),
        ("我很高心。", {"高心": ("高新", 0.03)}, "兴", "我很高心。"),
        ("我很高心。", {}, "兴", "我很高心。"),
        ("他很好。", {"他": ("她", 0.05)}, "她", "他很好。"),
    ],
)
def test_a_doubted_character_gives_way_only_to_a_sound_alike_that_bert_prefers(text, fixes, wanted, target):
    judge = Judge({"bias": -2}, {"bias": -3, "mask_lead": 1}, {}, 1)
    assert corrector(ScriptedReader(fixes, wanted), judge).correct(text).target == target


@pytest.mark.parametrize(("chance", "hidden"), [(0.7, ["这"]), (0.15, [])])
def test_a_swap_for_another_sound_is_put_to_bert_only_if_it_is_likely(chance, hidden):
    reader = ScriptedReader({"这天": ("那天", chance)}, "那")
    corrector(reader).correct("这天我没去。")
    assert [blank.text[blank.place] for blank in reader.blanks] == hidden


@pytest.mark.parametrize(("wanted", "target"), [("的", "这是我的书。"), ("们", "这是我书。")])
def test_an_insertion_is_weighed_by_what_bert_would_put_in_its_gap(wanted, target):
    reader = ScriptedReader({"我书": ("我的书", 0.6)}, wanted)
    judge = Judge({"bias": 1}, {"bias": 2, "mask_gap": 1}, {}, 1)
    assert corrector(reader, judge).correct("这是我书。").target == target
    assert [(blank.text, blank.place) for blank in reader.blanks] == [("这是我的书。", 3)]


def test_a_hopeless_edit_is_not_reread_though_bert_prefers_it():
    reader = ScriptedReader({"高心": ("高新", 0.05)}, "兴")
    corrector(reader, Judge({"bias": -3}, {"bias": 3}, {}, 1)).correct("我很高心。")
    assert reader.read_texts == ["我很高心。"]


def test_an_idiom_is_a_candidate_for_the_judge():
    judge = Judge({"bias": -2, "mends_idiom": 3}, {"bias": -2, "mends_idiom": 3}, {}, 1)
    assert corrector(ScriptedReader({}), judge).correct("他一如继往地工作。").target == "他一如既往地工作。"
    assert not corrector(ScriptedReader({})).correct("他一如继往地工作。").edits


@pytest.mark.parametrize(
    ("text", "fixes", "target"),
    [
        ("我激动睡不着觉。", {"激动": ("激得", 0.8)}, "我激动得睡不着觉。"),
        ("这里有名种名样的花。", {"名种": ("各种", 0.8)}, "这里有各种各样的花。"),
    ],
)
def test_half_a_fix_is_made_whole(text, fixes, target):
    assert corrector(ScriptedReader(fixes)).correct(text).target == target


def test_doubt_without_a_sure_fix_is_a_hint_on_the_whole_word():
    reader = ScriptedReader({"学习": ("学生", 0.35), "喜欢学习": ("喜欢学校", 0.344)})
    correction = corrector(reader).correct("我喜欢学习。")
    assert correction.edits == ()
    assert [(h.start, h.end, h.original, h.confidence) for h in correction.hints] == [(3, 5, "学习", 0.695)]


def test_a_vetoed_edit_leaves_a_hint_and_a_made_one_leaves_none():
    reader = ScriptedReader({"种类": ("名字", 0.8), "高心": ("高兴", 0.8)})
    correction = corrector(reader).correct("它的种类叫萨摩耶，我很高心。")
    assert ([e.replacement for e in correction.edits], [h.original for h in correction.hints]) == (
        ["兴"],
        ["种类"],
    )


def test_a_second_round_answers_in_the_sources_offsets():
    reader = ScriptedReader({"很很": ("很", 0.9), "我很好，他知到": ("我很好，他知道", 0.9)})
    correction = corrector(reader, quick=True, rounds=2).correct("你好。我很很好，他知到。")
    assert [(e.start, e.original, e.replacement) for e in correction.edits] == [
        (5, "很", ""),
        (10, "到", "道"),
    ]
