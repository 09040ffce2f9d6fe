from copygec import Corrector
from copygec.correction.assessment import unjudged
from copygec.correction.memo import Memo
from copygec.correction.search.hypothesis import Hypothesis


def recording(size):
    asked = []

    def search(sentences):
        asked.extend(sentences)
        return [Hypothesis(s.replace("高心", "高兴"), [1.0] * (len(s) + 1)) for s in sentences]

    return Memo(search, size), asked


def test_the_least_recently_used_sentence_is_forgotten():
    memo, asked = recording(2)
    for batch in "aba", "a", "c", "a", "b", "defd":
        assert [hypothesis.text for hypothesis in memo(list(batch))] == list(batch)
    assert asked == list("abcbdef")


def test_a_later_round_searches_only_what_changed():
    memo, asked = recording(10)
    assert (
        Corrector(unjudged(memo), "高心兴", 0.5, rounds=3).correct("你好。我很高心。").target
        == "你好。我很高兴。"
    )
    assert asked == ["你好。", "我很高心。", "我很高兴。"]
