import random

import pytest

from copygec.scoring.maxmatch.projection import project


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("冬 阴功 很 好吃 。", "冬阴功很好吃。", "冬 阴功 很 好吃 。"),  # The gold's odd cut survives.
        ("它 的 味 很 好 。", "它的味道很好。", "它 的 味道 很 好 。"),  # New text joins its neighbour.
        ("我 去 学校 。", "我明天去学校。", "我 明天 去 学校 。"),
        ("他 说 : 好 。", "他说：好。", "他 说 : 好 。"),
        ("他 说 ： 好 。", "他说：好。", "他 说 ： 好 。"),
        ("我 用 电脑 。", "我用 Thinkpad。", "我 用 Thinkpad 。"),
        ("我 喜 欢 学 校 。", "我喜欢美丽的学校。", "我 喜 欢 美 丽 的 学 校 。"),
        ("我 去 。", "", ""),
        ("", "我们", "我们"),
    ],
)
def test_projection(source, text, expected):
    assert project([text], [source.split()]) == [expected.split()]


def test_no_text_is_lost_or_invented():
    rng = random.Random(0)
    words = ["我", "我们", "的", "学", "学校", "校长", "。", "a1", "𠮷"]
    sources = [rng.choices(words, k=rng.randint(0, 8)) for _ in range(500)]
    texts = ["".join(rng.choices(words, k=rng.randint(0, 8))) for _ in sources]
    assert ["".join(tokens) for tokens in project(texts, sources)] == texts
