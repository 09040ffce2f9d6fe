import random

import pytest

from copygec.grammar.tagging import tag, words


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("我买了一本书", "我r 买v 了u 一m 本q 书n"),
        ("他们见过面", "他们r 见v 过u 面n"),
        ("小刘打篮球", "小刘h 打v 篮球n"),
        ("两只猫只吃鱼", "两m 只q 猫n 只d 吃v 鱼n"),
        ("Tom 3岁", "Ｔｏｍe \u3000k ３m 岁q"),
    ],
)
def test_tags(sentence, expected):
    assert tag(sentence) == f"。o {expected} 。o "


def test_the_words_cover_any_text_exactly():
    rng = random.Random(1)
    for _ in range(300):
        text = "".join(rng.choices("我小刘一本书了，。 \t\n\0aZ3.%𠮷😀", k=rng.randrange(12)))
        assert "".join(text[word.start : word.end] for word in words(tag(text))) == text
        assert sum(word.end - word.start for word in words(tag(text))) == len(text)
