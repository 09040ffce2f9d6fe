import pytest

import copygec
from copygec.text.alignment import align


def explain(wrong, right):
    (edit,) = align(wrong, right)
    return copygec.explain(wrong, edit)


@pytest.mark.parametrize(
    ("wrong", "right", "point", "rule"),
    [
        ("反而城里的空气更差。", "城里的空气反而更差。", "adverb-place", "反而 follows 城里的空气"),
        (
            "应该学生按时交作业。",
            "学生应该按时交作业。",
            "verb-order",
            "应该 follows 学生",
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
        ("我们商量商量以后就走了。", "我们商量以后就走了。", "repeated-word", "A doubled verb"),
        ("这是我的的书。", "这是我的书。", "repeated-word", "a grammatical word"),
        ("他已经经走了。", "他已经走了。", "repeated-word", "已经 already has 经"),
        ("这些书三天能看完。", "这些书三天就能看完。", "linking-word", "felt to be small"),
        ("雨越下越大了。", "雨越下越大。", "le-needless", "show a change by themselves"),
        ("我们要努力减浪费。", "我们要努力减少浪费。", "incomplete-word", "prefers the two-syllable 减少"),
        ("我们要珍惜这份谊。", "我们要珍惜这份友谊。", "incomplete-word", "isn't normally a word"),
        ("这是最基本上的要求。", "这是最基本的要求。", "localiser", "with 上 is an adverb"),
        ("她让我的去买菜。", "她让我去买菜。", "de-needless", "is what 我 does"),
        ("我会说三语。", "我会说三门语。", "measure-missing", "measure word"),
        ("山下有一从来不干的河。", "山下有一条从来不干的河。", "measure-missing", "measure word"),
        ("他这样说太过分。", "他这样说太过分了。", "le-missing", "太 goes with 了"),
        ("这种歌不会存在着很久。", "这种歌不会存在很久。", "zhe", "a length of time"),
        ("火车马上要到最后一个车站。", "火车马上要到最后一个车站了。", "le-missing", "about to happen"),
        ("你有没有什么问题吗？", "你有没有什么问题？", "question-ma", "有没有 already asks"),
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
def test_where_no_rule_can_be_told_the_point_is_general(wrong, right):
    assert explain(wrong, right).point in ("redundant", "selection")


@pytest.mark.parametrize(
    ("wrong", "right", "untrue"),
    [
        ("他有很多机会给年轻人们。", "他有很多机会给年轻人。", "很多"),  # 很多 counts the chances.
        ("他很忙，也每天加班。", "他很忙，每天加班。", "主语"),
        ("我很怕。", "我很害怕。", "一部分"),  # 怕 is a word.
        ("人们吸烟在紧张的时候。", "人们在紧张的时候吸烟。", "宾语"),
        ("他在比赛中夺过奖。", "他在比赛中得过奖。", "补语"),  # This 得 is the verb.
        ("老师也许我们早走。", "老师许我们早走。", "类比"),  # Where it may be a part of 也许.
        ("我亲眼看这件事。", "我亲眼看到这件事。", "一个词"),
        ("还没得到成功的程度。", "还没到成功的程度。", "结果。只说"),
        ("现在想真不容易。", "现在想想真不容易。", "愿望"),
        ("你别忘带伞。", "你别忘了带伞。", "完成"),
        ("他本来喜欢猫。", "他本来就喜欢猫。", "早"),
        ("我很想家乡。", "我很想念家乡。", "不能"),  # 想 is a word with this meaning.
        ("他在赏音乐。", "他在欣赏音乐。", "财物"),
        ("我挣钱来决定眼前的问题。", "我挣钱来解决定眼前的问题。", "解决"),  # 决 was a part of 决定.
        ("我们要体谅父母的为难处。", "我们要体谅父母的难处。", "目的"),
        ("我一直等到暑假。", "我一直到暑假。", "列举"),
        ("他们有时间，我们尼？", "他们有时间，我们呢？", "语气"),
        ("我们互相尊重。", "我们应该互相尊重。", "将要"),
        ("很多人喜欢猫。", "很多人都喜欢猫。", "没有例外"),  # 很多 isn't all.
        ("现在在许多人喜欢猫。", "现在许多人喜欢猫。", "重叠"),
        ("他们不会变化他们的想法。", "他们不会改变化他们的想法。", "宾语"),
        ("这样就会我们的教室更干净。", "这样我们的教室就会更干净。", "能愿动词“就会”"),
        ("我希望能合务明天的考试。", "我希望能通过明天的考试。", "固定"),  # It is no attempt at 通过.
    ],
)
def test_a_reason_claims_nothing_that_the_sentence_belies(wrong, right, untrue):
    assert untrue not in explain(wrong, right).zh


@pytest.mark.parametrize(
    ("wrong", "right", "point", "taught"),
    [
        ("我也喜欢猫。", "我喜欢猫。", "redundant", "也 says that one case is like another"),
        ("我也喜歡貓。", "我喜歡貓。", "redundant", "連 or 即使"),
        ("他的一举手一动都很慢。", "他的一举一动都很慢。", "redundant", "一举一动 is a set expression"),
        ("吸烟会遵至肺病。", "吸烟会导致肺病。", "selection", "The usual word here is 导致"),
        ("第一个老师是否父母。", "第一个老师是父母。", "redundant", "是否 means whether"),
    ],
)
def test_a_general_point_still_teaches_its_word(wrong, right, point, taught):
    found = explain(wrong, right)
    assert found.point == point
    assert taught in found.en


def test_a_separable_verb_is_quoted_whole():
    assert explain("他常常帮忙我。", "他常常帮我。").zh.startswith("“帮忙”后面不能直接带宾语")
