import random
import re

import pytest
from rapidfuzz.distance import Postfix, Prefix

import copygec
from copygec.grammar.breaking import break_sentence
from copygec.grammar.drills import drills
from copygec.grammar.table import POINTS
from copygec.text.edits import apply_edits, make_edit
from copygec.text.glossary import GlossaryEdit

# The others are those of the glossary and of rules, whose edits bring their own reasons.
USERS = "glossary", "own-rule"
RECOGNISED = [name for name, point in POINTS.items() if (point.rules or point.reasons) and name not in USERS]


def explain(wrong, right):
    """Explain the one edit that covers every difference."""
    start = Prefix.similarity(wrong, right)
    tail = Postfix.similarity(wrong[start:], right[start:])
    return copygec.explain(
        wrong, make_edit(wrong, start, len(wrong) - tail, right[start : len(right) - tail])
    )


@pytest.mark.parametrize("point", RECOGNISED)
def test_an_example_is_recognised_as_its_point(point):
    assert explain(POINTS[point].wrong, POINTS[point].right).point == point


@pytest.mark.parametrize(
    ("wrong", "right", "zh", "en"),
    [
        ("我买了一个书。", "我买了一本书。", "“书”的量词是“本”。", "书 takes the measure word 本."),
        (
            "我不知到。",
            "我不知道。",
            "“到”和“道”读音相近，这个词是“知道”。",
            "到 and 道 sound alike, and the word is 知道.",
        ),
        (
            "我自已去。",
            "我自己去。",
            "“已”和“己”样子很像，这个词是“自己”。",
            "已 and 己 look alike, and the word is 自己.",
        ),
        (
            "他吃饭在食堂。",
            "他在食堂吃饭。",
            "先说在哪儿，再说做什么：“在食堂”要放在“吃饭”前面。",
            "A place goes before the verb: put 在食堂 before 吃饭.",
        ),
        ("我買了一個書。", "我買了一本書。", "「書」的量詞是「本」。", "書 takes the measure word 本."),
        ("请你把门闭一下。", "请你把门关一下。", "这里用“关”，不用“闭”。", "Use 关 here, not 闭."),
    ],
)
def test_a_reason_uses_the_writers_words_and_script(wrong, right, zh, en):
    found = explain(wrong, right)
    assert (found.reason("zh"), found.reason("en")) == (zh, en)


@pytest.mark.parametrize(
    ("wrong", "right", "not_this"),
    [
        ("河水枯渴了。", "河水枯竭了。", "sound-alike"),  # Only an archaic reading of 渴 is that of 竭.
        ("他跑的很快。", "他跑得很快。", "sound-alike"),
        ("她们是我的哥哥。", "他们是我的哥哥。", "sound-alike"),
        ("我陪你去。", "我陪您去。", "miswritten-word"),
        ("我买过了那本书。", "我买下了那本书。", "miswritten-word"),
    ],
)
def test_no_false_claim_about_spelling(wrong, right, not_this):
    assert explain(wrong, right).point != not_this


def test_a_glossary_edit_needs_no_other_reason():
    found = copygec.explain("请输入帐号。", GlossaryEdit(3, 5, "帐号", "账号", "S"))
    assert (found.point, found.en) == ("glossary", "The glossary has 账号 for 帐号.")


def test_only_the_text_near_the_edit_matters():
    before = "今天天气很好。" * 5000 + "\n"
    assert (
        explain(before + "我买了一个书。" + before, before + "我买了一本书。" + before).point
        == "measure-word"
    )


def test_the_writers_braces_stay_text():
    assert explain("a{1}b", "a{old}b").en == "Use old here, not 1."
    assert explain("我", "我{right}").en == "{right} is missing here."


def test_any_edit_gets_a_whole_reason():
    rng = random.Random(1)
    characters = "我了的在一本书們，。? \n\0a3𠮷😀"
    for _ in range(200):
        source = "".join(rng.choices(characters, k=rng.randrange(8)))
        start, end = sorted(rng.randint(0, len(source)) for _ in range(2))
        found = copygec.explain(
            source, make_edit(source, start, end, "".join(rng.choices(characters, k=rng.randrange(3))))
        )
        assert found.point in POINTS
        assert not re.search("[{}]", found.zh + found.en)


@pytest.mark.slow
def test_breaking_then_explaining_gives_the_point_back():
    rng = random.Random(1)
    outcomes = []
    for sentence in drills(draws=1):
        if broken := break_sentence(sentence, rng):
            outcomes.append((broken[0], explain(apply_edits(sentence, [broken[1]]), sentence).point))
    assert all(POINTS[found].group != "general" for _, found in outcomes)
    # Two points can make the same error, as collocation and confusable-word do with 参观 for 访问.
    assert sum(made == found for made, found in outcomes) > 0.9 * len(outcomes)


def test_a_phrase_in_jiebas_dictionary_is_not_called_a_word():
    assert explain("这不能充许。", "这不能允许。").en == "充 and 允 look alike, and the word is 允许."
