import pytest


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


def test_a_move_risks_nothing(scripted):
    [edit] = scripted(lambda _: "我去过西安五次。", probability=0.95).correct("我五次去过西安。").edits
    assert (edit.replacement, edit.confidence) == ("去过西安五次", round(0.95**7, 3))


@pytest.mark.parametrize(("source", "expected"), [("安装方法", "安装方法"), ("他来了，", "他来了。")])
def test_a_line_without_a_final_mark_gets_none(scripted, source, expected):
    assert scripted(lambda s: s.rstrip("，") + "。").correct(source).target == expected
