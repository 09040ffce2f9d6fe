import pytest

import copygec
from copygec.text.alignment import align


def explain(wrong, right):
    (edit,) = align(wrong, right)
    return copygec.explain(wrong, edit)


@pytest.mark.parametrize(
    ("wrong", "right", "point", "rule"),
    [
        ("反而城里的空气更差。", "城里的空气反而更差。", "adverb-place", "after the subject, 城里的空气"),
        (
            "应该学生按时交作业。",
            "学生应该按时交作业。",
            "verb-order",
            "modal verb 应该 goes after the subject",
        ),
        (
            "他很失望对这次比赛。",
            "他对这次比赛很失望。",
            "preposition-phrase",
            "preposition goes before the verb",
        ),
        ("冰箱里没有吃东西。", "冰箱里没有东西吃。", "verb-order", "the thing comes first"),
        ("老师给我们了很多建议。", "老师给了我们很多建议。", "le-place", "straight after the verb 给"),
        ("那天的风景非常美了。", "那天的风景非常美。", "le-needless", "a state and not a change"),
        ("他是一个好医生了。", "他是一个好医生。", "le-needless", "A sentence with 是"),
        ("我发现了他不在家。", "我发现他不在家。", "le-needless", "followed by a clause"),
        ("这是一个好办法的。", "这是一个好办法。", "de-needless", "not the 是…的 pattern"),
        ("我不喜欢这些的规定。", "我不喜欢这些规定。", "de-needless", "straight before a noun"),
        ("我的房间是不是很大，但很亮。", "我的房间不是很大，但很亮。", "shi-verb", "already has a 是"),
        ("他不是不想去，是没时间。", "他不是不想去，而是没时间。", "paired-connective", "needs both parts"),
        ("运动对身体好处。", "运动对身体有好处。", "existence", "对…有"),
        ("噪音会影响对睡眠。", "噪音会影响睡眠。", "preposition", "takes its object, 睡眠, directly"),
        ("我从老师学到很多。", "我从老师那儿学到很多。", "localiser", "老师 is a person"),
        ("这个国家很发展。", "这个国家很发达。", "confusable-word", "发展 is a verb"),
        ("這個國家很發展。", "這個國家很發達。", "confusable-word", "發達 is an adjective"),
        ("那是一间大公司。", "那是一家大公司。", "measure-word", "家"),
        ("我们要保持健身康。", "我们要保持健康。", "miswritten-word", "no 身 inside it"),
        ("中午我们吃饭在一个小饭馆。", "中午我们在一个小饭馆吃饭。", "place-phrase", "before the verb"),
        ("我从小喜欢画画。", "我从小就喜欢画画。", "linking-word", "began early"),
        ("我现在明白这个道理。", "我现在才明白这个道理。", "linking-word", "came late"),
        ("我们学习为主。", "我们以学习为主。", "frame", "以…为…"),
        ("河水已经污染。", "河水已经受到污染。", "verb-missing", "undergoes 污染"),
        ("做父母都关心孩子。", "做父母的都关心孩子。", "de-missing", "stand for a person"),
        ("他会让家人会担心。", "他会让家人担心。", "modal-verb", "already covers this verb"),
        ("我要报复老师的关心。", "我要报答老师的关心。", "confusable-word", "repay a kindness"),
    ],
)
def test_a_reason_names_the_rule(wrong, right, point, rule):
    found = explain(wrong, right)
    assert found.point == point
    assert rule in found.en


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("我也喜欢猫。", "我喜欢猫。"),  # Only the meaning could say why.
        ("我们可以走了。", "我们走了。"),
        ("由于下雨，我没去。", "因为下雨，我没去。"),  # The two words share one note.
    ],
)
def test_where_no_rule_can_be_told_the_reason_is_general(wrong, right):
    assert explain(wrong, right).point in ("redundant", "selection")


@pytest.mark.parametrize(
    ("wrong", "right", "untrue"),
    [
        ("他有很多机会给年轻人们。", "他有很多机会给年轻人。", "很多"),  # 很多 counts the chances.
        ("他很忙，也每天加班。", "他很忙，每天加班。", "主语"),
        ("我很怕。", "我很害怕。", "一部分"),  # 怕 is a word.
        ("人们吸烟在紧张的时候。", "人们在紧张的时候吸烟。", "宾语"),
    ],
)
def test_a_reason_claims_nothing_that_the_sentence_belies(wrong, right, untrue):
    assert untrue not in explain(wrong, right).zh


def test_a_separable_verb_is_quoted_whole():
    assert explain("他常常帮忙我。", "他常常帮我。").zh.startswith("“帮忙”后面不能直接带宾语")
