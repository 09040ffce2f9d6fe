import pytest

from data_prep.overlap import HeldOut


@pytest.mark.parametrize(
    ("text", "overlaps"),
    [
        ("他说一二三、四五六七八九十吧", True),
        ("他说一二三四五六七八九吧", False),
        ("你好！", True),
        ("你好吗", False),
        ("三四五六七", True),
        ("三四五六", False),
        ("十百你好甲", False),
        ("……", False),
    ],
)
def test_overlaps(text, overlaps):
    assert HeldOut(["一二三四五，六七八九十百。你好。", "甲乙丙", "123"]).overlaps(text) == overlaps
