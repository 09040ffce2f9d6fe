"""Edits that change the meaning, through a corrector whose decoder is as sure as the test says."""

import pytest

from copygec import Corrector
from copygec.correction.assessment import unjudged
from copygec.correction.search.hypothesis import Hypothesis
from copygec.text.alignment import align


def corrected(source, output, probability, vetoes=True):
    """The first changed character has `probability`, and all the others are certain."""
    chances = [1.0] * (len(output) + 1)
    chances[align(source, output)[0].start] = probability
    assess = unjudged(lambda sentences: [Hypothesis(output, chances) for _ in sentences], vetoes)
    return Corrector(assess, source + output, 0.5).correct(source).target


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("他没来上课，因为他病了，但是他交了作业。", "他没来上课，因为他病了，所以他交了作业。"),
        ("他没来上课，由于他病了，但是他交了作业。", "他没来上课，由于他病了，所以他交了作业。"),
        ("他没来是因为他病了，但是他交了作业。", "他没来是因为他病了，所以他交了作业。"),
        ("由于下雨，所以他没来，但是他交了作业。", "由于下雨，所以他没来，所以他交了作业。"),
        ("因为他病了，没来上课，但是他交了作业。", "因为他病了，没来上课，所以他交了作业。"),
        ("他很累，所以没睡觉。", "他很累，因为没睡觉。"),
        ("我跑了三公里。", "我跑了三里。"),
        ("我每天都去。", "我每年都去。"),
        ("我学了三年汉语。", "我学了三个汉语。"),
        ("我买了五斤苹果。", "我买了五个苹果。"),
        ("我等了２分钟。", "我等了２小时。"),
        ("他连水都不喝。", "他连水不喝。"),
        ("房间很小，而且很贵。", "房间很小，但是很贵。"),
        ("我买了三公斤苹果。", "我买了三公里苹果。"),
        ("他喝了两瓶水。", "他喝了两杯水。"),
        ("一个月干下来，大山没有什么变化。", "干一个月下来，大山没有什么变化。"),
        ("我有约会跟朋友。", "我有跟朋友约会。"),
        ("那天晚上我激动睡不着觉。", "那天晚上我激得睡不着觉。"),
        ("我常常去了奶奶家。", "我常常去奶奶奶家。"),
        ("我在图书馆看书。", "我在图书馆图书馆看书。"),
        ("安装方法", "安装方法。"),
    ],
)
def test_some_edits_are_never_made(source, output):
    assert corrected(source, output, 1.0) == source
    assert corrected(source, output, 1.0, vetoes=False) == output


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("我五次去过西安。", "我去过西安。"),
        ("我们已经五年认识了。", "我们已经五年了。"),
        ("前天晚上他不睡好。", "前天晚上他睡好。"),
        ("前天晚上他睡好了。", "前天晚上他没睡好了。"),
        ("这个答案不错。", "这个答案错。"),
        ("这里有不少人。", "这里有很少人。"),
        ("我们不过马路。", "我们过马路。"),
        ("我很喜欢他。", "我很喜他。"),
        ("他去年来中国。", "他明年来中国。"),
        ("他买了三套房。", "他卖了三套房。"),
        ("我买了十一本书。", "我买了十本书。"),
        ("我有一个哥哥。", "我有两个哥哥。"),
        ("我在那里住了一年。", "我在那里住了年。"),
        ("他喜欢中国音乐。", "他喜欢音乐。"),
        ("它的种类叫萨摩耶。", "它的名字叫萨摩耶。"),
        ("晚饭以前我吃水果。", "晚饭以后我吃水果。"),
    ],
)
def test_an_edit_that_may_change_the_meaning_needs_near_certainty(source, output):
    assert corrected(source, output, 0.88) == source
    assert corrected(source, output, 0.99) == output


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("周末我常常去了奶奶家。", "周末我常常去奶奶家。"),
        ("前天晚上他不睡好。", "前天晚上他没睡好。"),
        ("我有二个哥哥。", "我有两个哥哥。"),
        ("我有一块问题。", "我有一个问题。"),
        ("他不不喜欢。", "他不喜欢。"),
        ("我学习学习汉语。", "我学习汉语。"),
        ("因为所以他走了。", "所以他走了。"),
        ("这个菜特别好吃。", "这个菜很好吃。"),
        ("这个菜十分好吃。", "这个菜很好吃。"),
        ("虽然他病了，所以他来了。", "虽然他病了，但是他来了。"),
        ("因为他病了，但是他没来。", "因为他病了，所以他没来。"),
        ("因为下雨，因为我没去。", "因为下雨，所以我没去。"),
        ("他连这么简单几个问题都不会。", "他连这么简单的几个问题都不会。"),
        ("我连习的时候也很累。", "我练习的时候也很累。"),
        ("我常常想起来父母。", "我常常想起父母。"),
        ("我们一快儿去。", "我们一块儿去。"),
        ("他来了，", "他来了。"),
    ],
)
def test_other_edits_need_only_be_likely(source, output):
    assert corrected(source, output, 0.55) == output
