import pytest

from copygec.correction.harm import caution
from copygec.text.alignment import align, join_moves
from copygec.text.edits import make_edit


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("我五次去过西安。", "我去过西安。"),
        ("我们已经五年认识了。", "我们已经五年了。"),
        ("前天晚上他不睡好。", "前天晚上他睡好。"),
        ("前天晚上他睡好了。", "前天晚上他没睡好了。"),
        ("我买了三本书。", "我买了五本书。"),
        ("我在那里住了一年。", "我在那里住了年。"),
        ("他喜欢中国音乐。", "他喜欢音乐。"),
    ],
)
def test_an_edit_that_changes_the_meaning_needs_near_certainty(scripted, source, output):
    assert scripted(lambda _: output, probability=0.9).correct(source).target == source
    assert scripted(lambda _: output, probability=0.99).correct(source).target == output


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("周末我常常去了奶奶家。", "周末我常常去奶奶家。"),
        ("前天晚上他不睡好。", "前天晚上他没睡好。"),
        ("我有二个哥哥。", "我有两个哥哥。"),
        ("他不不喜欢。", "他不喜欢。"),
        ("我学习学习汉语。", "我学习汉语。"),
        ("因为所以他走了。", "所以他走了。"),
    ],
)
def test_other_edits_need_only_be_likely(scripted, source, output):
    assert scripted(lambda _: output, probability=0.75).correct(source).target == output


@pytest.mark.parametrize(
    ("source", "output"),
    [("我常常去了奶奶家。", "我常常去奶奶奶家。"), ("我在图书馆看书。", "我在图书馆图书馆看书。")],
)
def test_a_stutter_is_never_written(scripted, source, output):
    assert scripted(lambda _: output).correct(source).target == source


def test_a_move_has_the_probability_of_every_character_that_it_writes(scripted):
    [edit] = scripted(lambda _: "我去过西安五次。", probability=0.95).correct("我五次去过西安。").edits
    # Six characters and the one after them, with the powers for a move and for a short sentence.
    assert (edit.replacement, edit.confidence) == ("去过西安五次", round(0.95 ** (7 * 0.5 * 0.5**0.5), 3))


@pytest.mark.parametrize(
    ("old", "new", "power"),
    [
        ("我五次去过西安", "我去过西安五次", 0.5),
        ("她去年结婚了他", "她去年跟他结婚了", 0.5),
        ("我很高心", "我很高兴", 1),
        ("这个比那个非常大", "这个比那个大", 1),
        ("我的房间不你的大", "我的房间没有你的大", 1),
        ("借给我那笔", "借给我那笔钱", 2),
        ("老师王来了", "老师来了", 3),
        ("你住哪儿在", "你在哪儿", 3),
        ("他不来", "他来", 8),
    ],
)
def test_the_power_of_each_kind_of_edit(old, new, power):
    source = old.ljust(30, "，")
    [edit] = join_moves(source, align(source, source.replace(old, new)))
    assert caution(source, edit) == power


@pytest.mark.parametrize(
    ("length", "spelling", "negation"), [(5, 0.5**0.5, 8), (15, 0.5**0.5, 8), (30, 1, 8), (120, 2, 16)]
)
def test_a_longer_sentence_needs_more_evidence_but_a_short_one_excuses_no_harm(length, spelling, negation):
    source = "他不高心".ljust(length, "，")
    assert caution(source, make_edit(source, 3, 4, "兴")) == pytest.approx(spelling)
    assert caution(source, make_edit(source, 1, 2, "")) == negation


@pytest.mark.parametrize(("source", "expected"), [("安装方法", "安装方法"), ("他来了，", "他来了。")])
def test_a_line_without_a_final_mark_gets_none(scripted, source, expected):
    assert scripted(lambda s: s.rstrip("，") + "。").correct(source).target == expected
