"""What the corrector does with a search's output, whatever the model."""

import re
from dataclasses import FrozenInstanceError
from itertools import pairwise
from random import Random

import pytest

from copygec import Corrector
from copygec.correction.assessment import unjudged
from copygec.correction.search.hypothesis import Hypothesis, proposed_edits
from copygec.text.edits import apply_edits


def spans(correction):
    return [(e.start, e.end, e.original, e.replacement) for e in correction.edits]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("今天天气很好。" * 40 + "我很高心。", [(283, 284, "心", "兴")]),
        *[(f"我{space}很高心。", [(4, 5, "心", "兴")]) for space in " \t\u3000"],
        ("她问：“去哪儿？”我不知到。", [(12, 13, "到", "道")]),
        ("😀𠮷我很高心。", [(5, 6, "心", "兴")]),
        ("甲\r\n\n  \n乙\u2028很高心", [(11, 12, "心", "兴")]),
        ("我喜歡學習漢語，很高心。", [(10, 11, "心", "興")]),
        ("我喜歡漢語。\n很高心。\n这里很高心。", [(9, 10, "心", "興"), (16, 17, "心", "兴")]),
        ("他的著作很多。", []),
        ("我喜歡學習漢語。", []),
        ("见https://example.org/高心，很高心", [(26, 27, "心", "兴")]),
        ("很高心\ufe00", []),
        ("", []),
    ],
)
def test_edits_land_where_they_belong(scripted, text, expected):
    correction = scripted().correct(text)
    assert spans(correction) == expected
    assert (correction.source, correction.target) == (text, apply_edits(text, correction.edits))


def test_every_part_of_an_unpunctuated_text_is_checked(scripted):
    corrector = scripted(lambda s: s.replace("去", "到") + "。")
    assert corrector.correct("我们去公园" * 400).target == "我们到公园" * 400


def test_no_edit_is_caused_by_a_cut(scripted):
    corrector = scripted(lambda s: "而" + s[1:-2] + "了")  # It stumbles over both ends of whatever it sees.
    assert [(e.start, e.end) for e in corrector.correct("我们去公园" * 400).edits] == [(0, 1), (1998, 2000)]


def test_an_error_is_found_wherever_the_cuts_fall(scripted):
    filler = "".join(map(chr, range(0x5200, 0x5200 + 250)))
    texts = [filler[:i] + "高心" + filler[i:] for i in range(250)]
    assert [[e.start for e in c.edits] for c in scripted().correct_many(texts)] == [
        [i + 1] for i in range(250)
    ]


def test_latin_text_and_digits_stay(scripted):
    text = "我用iPhone 15看NBA Cup，花了3.50元。don’t"
    assert (
        scripted(lambda s: s.lower().replace(".", "。").replace("5", "的5").replace("’", ""))
        .correct(text)
        .target
        == text
    )


def test_an_ascii_mark_is_fixed_only_between_han_characters(scripted):
    assert (
        scripted(lambda s: s.replace(",", "，")).correct("你好,朋友,ok,1,000").target == "你好，朋友,ok,1,000"
    )


@pytest.mark.parametrize(("text", "fix"), [("臺灣裡面為什麼甲", "裡"), ("香港裏面為什麼甲", "裏")])
def test_a_fix_uses_the_writers_variants(scripted, text, fix):
    assert scripted(lambda s: s.replace("甲", "这里")).correct(text).target == text[:-1] + "這" + fix


def test_moved_traditional_characters_keep_their_form(scripted):
    assert scripted(lambda s: "我们去台北").correct("我們台北去").target == "我們去台北"


def test_the_script_can_be_stated(scripted):
    assert scripted().correct("很高心", script="traditional").target == "很高興"


@pytest.mark.parametrize("output", ["好" * 500, ""])
def test_a_runaway_or_empty_output_gives_the_source_back(scripted, output):
    assert scripted(lambda s: output).correct("我很好。").edits == ()


def test_kept_words_stay(scripted):
    assert scripted(keep=["张高心"]).correct("张高心很高心。").target == "张高心很高兴。"
    assert scripted(lambda s: s.replace("张", "张的"), keep=["张三"]).correct("张三来了").edits == ()


def test_characters_the_model_cannot_read_stay(scripted):
    corrector = scripted(lambda s: s.replace("犇", "").replace("心", "兴"), readable=set("很高心兴"))
    assert corrector.correct("犇很高心").target == "犇很高兴"


def test_rounds_compose_into_edits_of_the_source(scripted):
    def one_fix(text):
        return text.replace("很很", "很", 1) if "很很" in text else text.replace("高心", "高兴")

    assert scripted(one_fix).correct("我很很高心").target == "我很高心"
    assert spans(scripted(one_fix, rounds=3).correct("我很很高心")) == [(2, 3, "很", ""), (4, 5, "心", "兴")]


@pytest.mark.parametrize(
    "steps",
    [
        {"我很高心。": "我很高兴。", "我很高兴。": "我很高心。"},
        {"我很高心。": "我很高兴。", "我很高兴。": "我很高新。"},
        {"他来了学校。": "他来学校。", "他来学校。": "他来了学校。"},
        {"他很高兴来。": "他很高兴地来。", "他很高兴地来。": "他很高兴来。"},
    ],
)
def test_a_second_round_never_undoes_the_first(scripted, steps):
    source, first = next(iter(steps.items()))
    assert scripted(lambda s: steps.get(s, s), rounds=2).correct(source).target == first


@pytest.mark.parametrize(
    ("text", "steps", "target"),
    [
        ("他来 了学校。", {"他来了学校。": "他来学校。", "他来学校。": "他来了学校。"}, "他来 学校。"),
        ("很 好吃。", {"很好吃。": "好吃。", "好吃。": "很好吃。"}, " 好吃。"),
        (
            "他們在學校裏。",
            {"他们在学校里。": "他们在学校。", "他们在学校。": "他们在学校里。"},
            "他們在學校。",
        ),
    ],
)
def test_nor_does_it_across_a_space_or_with_another_variant(scripted, text, steps, target):
    assert scripted(lambda s: steps.get(s, s), rounds=2).correct(text).target == target


@pytest.mark.parametrize(
    ("text", "old", "new", "target"),
    [
        ("房间很小，而且很贵。", "而且", "但是", "房间很小，很贵。"),
        ("房間很小， 並且很貴。", "并且", "但是", "房間很小， 很貴。"),
        ("虽然房间很小，所以很贵。", "所以", "但是", "虽然房间很小，但是很贵。"),
    ],
)
def test_two_rounds_make_no_edit_that_one_may_not(scripted, text, old, new, target):
    def one_step(sentence):
        return sentence.replace(old, "") if old in sentence else sentence.replace("，很", f"，{new}很")

    assert scripted(one_step, rounds=2).correct(text).target == target


def test_a_second_round_reads_only_the_sentences_that_changed(scripted):
    seen = []
    scripted(lambda s: seen.append(s) or s.replace("心", "兴"), rounds=10**9).correct("你好。我很高心。")
    assert seen == ["你好。", "我很高心。", "我很高兴。"]


def test_a_tab_ends_a_sentence(scripted):
    seen = []
    scripted(lambda s: seen.append(s) or s).correct("200405109523200554_2_1x1\t几年前我来了。")
    assert seen == ["几年前我来了。"]


def test_hints_land_in_the_text_and_touch_no_edit_or_kept_word(scripted):
    corrector = scripted(hints=["学习", "很", "张三"], keep=["张三"])
    correction = corrector.correct("张三来了。\n我們 學習漢語，很很好。")
    assert [(h.start, h.end, h.original, h.confidence) for h in correction.hints] == [(9, 11, "學習", 0.7)]


def test_a_documents_own_term_is_kept_but_a_repeated_slip_is_not(scripted):
    corrector = scripted(lambda s: s.replace("自动转义", "自动转移").replace("高心", "高兴"))
    parts = [
        "它会被自动转义。",
        "转义很重要。",
        "请先转义。",
        "不要转义。",
        "我很高心。",
        "他很高心。",
        "她很高心。",
    ]
    assert [bool(c.edits) for c in corrector.correct_many(parts, together=True)] == [0, 0, 0, 0, 1, 1, 1]
    assert "转移" not in corrector.correct("".join(parts)).target
    assert next(corrector.correct_many(parts)).target == "它会被自动转移。"


def test_plain_beam_search_knows_no_terms(scripted):
    corrector = scripted(lambda s: s.replace("自动转义", "自动转移"), vetoes=False)
    assert "转移" in corrector.correct("它会被自动转义。转义很重要。请先转义。不要转义。").target


def test_the_threshold_applies_to_the_whole_edit(scripted):
    assert scripted(probability=0.8, threshold=0.64).correct("很高心").edits[0].confidence == 0.64
    assert scripted(probability=0.8, threshold=0.65).correct("很高心").edits == ()


@pytest.mark.parametrize("rounds", [1, 3])
def test_raising_the_threshold_only_removes_edits(rounds):
    alphabet = "甲乙丙丁山水花草"

    def search(sentences):  # Erratic, but always the same for one sentence.
        for sentence in sentences:
            rng = Random(sentence)
            text = "".join(rng.choice([*c * 6, "", rng.choice(alphabet)]) for c in sentence)
            yield Hypothesis(text, [rng.random() ** 0.3 for _ in range(len(text) + 1)])

    rng, sizes = Random(0), set()
    for _ in range(120):
        text = "".join(rng.choices(alphabet, k=20))
        everything, *others = (
            Corrector(unjudged(search), alphabet, t, rounds, own_threshold=0.5).correct(text).edits
            for t in (0, 0.3, 0.5, 0.7)
        )
        assert others == [tuple(e for e in everything if e.confidence >= t) for t in (0.3, 0.5, 0.7)]
        sizes.add(len({everything, *others}))
    assert 4 in sizes


def test_a_long_move_is_one_edit_with_the_lower_confidence():
    middle = "一二三四五六七八九十百千"
    (edit,) = proposed_edits(f"昨天{middle}。", Hypothesis(f"{middle}昨天。", [0.3] + [1.0] * 15))
    assert (edit.end, edit.replacement, edit.type) == (14, middle + "昨天", "W")
    assert edit.confidence == 0.3


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("他放词典在桌上。", "他把词典放在桌上。"),
        ("我想见面老师。", "我想跟老师见面。"),
        ("也他去。", "他也要去。"),
    ],
)
def test_a_move_inside_other_changes_is_made_whole_or_not_at_all(source, output):
    (edit,) = proposed_edits(source, Hypothesis(output, [0.9] * (len(output) + 1)))
    assert apply_edits(source, [edit]) == output


def test_half_of_a_move_is_never_made(scripted):
    text = "我学习汉语在那个美丽的大学里面和John"
    assert scripted(lambda s: "我在那个美丽的大学里面和John一起学习汉语").correct(text).target == text


@pytest.mark.parametrize(("text", "output"), [("我要3到5个", "我要35个"), ('他说"你好"。', "他说“你好”。")])
def test_numbers_are_not_joined_nor_pairs_half_converted(scripted, text, output):
    assert scripted(lambda s: output).correct(text).target == text


def test_the_record_is_frozen(scripted):
    with pytest.raises(FrozenInstanceError):
        scripted().correct("好").target = ""


def test_correct_many_streams(scripted):
    assert next(scripted().correct_many(iter(lambda: "很高心", None))).target == "很高兴"


@pytest.mark.parametrize("options", [{"threshold": 2}, {"rounds": 0}, {"beam": 0}, {"keep": "张三"}])
def test_bad_settings_are_refused(options):
    with pytest.raises(ValueError):
        Corrector.load("small", **options)


def test_no_search_can_damage_any_text(scripted):
    rng = Random(1)
    chinese = "我很高心漢語裡𠮷，。“”「」"
    other = "aZ09 \t\r\n\u3000\u2028😀\u200d\u0301\0\ud800<&-ก"

    def wild(text):
        return "".join(rng.choice([c, c, c, "", c + rng.choice(chinese + other), "后"]) for c in text)

    def foreign(text):
        return re.sub("[\u4e00-\u9fff𠮷，。“”「」]", "", text)

    changed = 0
    for rounds in (1, 3) * 400:
        anything = "".join(chr(rng.randrange(0x20000)) for _ in range(rng.randrange(2)))
        text = "".join(rng.choices(chinese * 2 + other + anything, k=rng.randrange(40)))
        correction = scripted(wild, rounds=rounds).correct(text)
        changed += bool(correction.edits)
        assert apply_edits(text, correction.edits) == correction.target
        assert all(e.original == text[e.start : e.end] != e.replacement for e in correction.edits)
        assert all(a.end <= b.start for a, b in pairwise(correction.edits))
        assert foreign(correction.target).replace(anything, "") == foreign(text).replace(anything, "")
    assert changed > 400
