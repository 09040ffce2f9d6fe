import pytest
from rapidfuzz.distance import Postfix, Prefix

from copygec import explain
from copygec.grammar.practice import Answers, Clue, clue, point_title
from copygec.grammar.table import POINTS
from copygec.text.edits import Hint, make_edit


def edit_between(wrong, right):
    head = Prefix.similarity(wrong, right)
    tail = Postfix.similarity(wrong[head:], right[head:])
    return make_edit(wrong, head, len(wrong) - tail, right[head : len(right) - tail])


def clue_for(wrong, right, language="zh"):
    return clue(wrong, edit_between(wrong, right), language)


def test_a_clue_is_the_title_and_an_example_with_another_fix():
    assert clue_for("他有一个词典。", "他有一本词典。") == Clue(
        "量词", "他养了两张猫。", "他养了两只猫。", "量词（例：他养了两张猫。 → 他养了两只猫。）"
    )
    assert clue_for("他有一个床。", "他有一张床。", "en").text == (
        "Measure words (as in 我买了一个书。 → 我买了一本书。)"
    )


def test_a_clue_is_in_the_script_of_the_essay_and_hides_the_fix_in_that_script():
    found = clue_for("他買了一個詞典。", "他買了一本詞典。")
    assert (found.title, found.wrong) == ("量詞", "他養了兩張貓。")
    assert "過" not in clue_for("我從來沒去中國。", "我從來沒去過中國。").text


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize(
    ("wrong", "right", "secret"),
    [
        ("她唱的很好。", "她唱得很好。", "得"),
        ("这是他写信。", "这是他写的信。", "的"),
        ("他昨天喝三杯茶。", "他昨天喝了三杯茶。", "了"),
        ("他没吃了饭。", "他没吃饭。", "了"),
        ("他有二本书。", "他有两本书。", "两"),
        ("姐姐来了，他很高兴。", "姐姐来了，她很高兴。", "她"),
        ("我吃饭了，", "我吃饭了。", "。"),
    ],
)
def test_a_title_or_an_example_that_has_the_fix_is_passed_over(wrong, right, secret, language):
    found = clue_for(wrong, right, language)
    assert found.wrong
    assert secret not in found.text


def test_an_example_does_not_give_away_another_edit_of_the_essay():
    first, second = edit_between("我很高心。", "我很高兴。"), edit_between("谁知到呢？", "谁知道呢？")
    assert clue("我很高心。", first, "zh").right == "我不知道。"
    assert clue("我很高心。", first, "zh", answers=Answers([first, second])).right == "他已经走了。"


def test_an_example_does_not_make_the_opposite_change():
    assert "是" not in clue_for("我是很累。", "我很累。").right


def test_a_hint_names_the_kind_of_error_and_never_the_fix():
    def said(wrong, right, start, end):
        found = explain(wrong, Hint(start, end, wrong[start:end], guess=right and edit_between(wrong, right)))
        return found.point, found.en

    assert said("他有一个词典。", "他有一本词典。", 3, 4) == (
        "selection",
        "Something may be wrong at 个 (measure words), but the model isn't sure.",
    )
    assert said("他昨天喝三杯茶。", "他昨天喝了三杯茶。", 3, 4) == (
        "missing",
        "Something may be wrong at 喝 (aspect particles), but the model isn't sure.",
    )
    assert (
        said("坐请。", "请坐。", 0, 2)[1]
        == "The word order near 坐请 may be wrong, but the model isn't sure."
    )
    assert said("坐请。", None, 0, 2)[1] == "Something may be wrong at 坐请, but the model isn't sure."


def test_a_deletion_is_not_called_one():
    assert clue_for("我们大家都统统同意。", "我们大家都同意。", "en").title == "Word choice"


@pytest.mark.parametrize("point", POINTS.values(), ids=POINTS)
def test_no_point_gives_away_its_own_example(point):
    edit = edit_between(point.wrong, point.right)
    found = clue(point.wrong, edit, "zh")
    assert found.wrong != point.wrong
    assert not (set(edit.replacement) - set(edit.original)) & set(found.title + found.wrong + found.right)


def test_a_title_in_each_language_and_script():
    assert point_title("er-liang", "zh") == "“二”和“两”"
    assert point_title("er-liang", "zh", traditional=True) == "「二」和「兩」"
    assert point_title("er-liang", "en", traditional=True) == "二 or 兩"
