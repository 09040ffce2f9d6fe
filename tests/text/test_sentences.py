import random

import pytest

from copygec.text.sentences import clause_ends, split_sentences


@pytest.mark.parametrize(
    ("text", "limit", "pieces"),
    [
        ("", 9, []),
        ("你好。再见！好吗", 9, ["你好。", "再见！", "好吗"]),
        ("她问：“去哪儿？”我不知道。", 20, ["她问：“去哪儿？”", "我不知道。"]),
        ("真的吗？！（对。）好。。。走", 9, ["真的吗？！", "（对。）", "好。。。", "走"]),
        ('他说"好。"走了。"你呢？"', 20, ['他说"好。"', "走了。", '"你呢？"']),
        ("花了3.50元。", 20, ["花了3.50元。"]),
        ("甲\n乙", 9, ["甲\n", "乙"]),
        ("一二，三四，五六七八。", 7, ["一二，三四，", "五六七八。"]),
        ("一，二、三四五六", 6, ["一，", "二、三四五六"]),
        ("一二、三四五六", 6, ["一二、", "三四五六"]),
        ("用 iPhone 看", 7, ["用 ", "iPhone ", "看"]),
        ("好，共1,200元", 7, ["好，", "共1,200元"]),
        ("一二三四五六七", 3, ["一二三", "四五六", "七"]),
        ("一二三。", 4, ["一二三。"]),
    ],
)
def test_pieces(text, limit, pieces):
    assert split_sentences(text, limit) == pieces


def test_marks_inside_numbers_end_no_clause():
    assert clause_ends("8:30到,带1,000元；好") == [6, 14]


def test_pieces_restore_any_text_and_fit_the_limit():
    rng = random.Random(0)
    for _ in range(3000):
        text = "".join(rng.choices('我你𠮷1a。！?，,、…”"） \n', k=rng.randrange(40)))
        limit = rng.randint(1, 12)
        pieces = split_sentences(text, limit)
        assert "".join(pieces) == text
        assert all(1 <= len(piece) <= limit for piece in pieces)


def test_a_limit_of_zero_is_refused():
    with pytest.raises(ValueError, match="at least 1"):
        split_sentences("好", 0)
