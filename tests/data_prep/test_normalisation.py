import pytest

from data_prep.normalisation import normalise, normalise_dev
from data_prep.records import Record


@pytest.mark.parametrize(
    ("corpus", "text", "expected"),
    [
        ("mine", "妳為什麼看著牠？", "你为什么看着它？"),
        ("mine", "他帶著作業，讀著名的著作，效果顯著。", "他带着作业，读著名的著作，效果显著。"),
        ("mine", "他說：「這是什么？」", "他说：“这是什么？”"),
        ("mine", "鲁迅著《呐喊》，乾隆怎么没读过「序」？", "鲁迅著《呐喊》，乾隆怎么没读过“序”？"),
        ("mine", "这本书为什么写着鲁迅著，別问。", "这本书为什么写着鲁迅著，别问。"),
        ("sighan", "妳朝著著名的山走。", "你朝着著名的山走。"),
        ("mine", " 我 用\u3000iPhone  15\u200b 看 。", "我用iPhone 15看。"),
    ],
)
def test_text(corpus, text, expected):
    assert normalise(Record(text, (), corpus)).source == expected


def test_both_sides_are_converted_though_only_one_shows_its_script():
    assert normalise(Record("他看著我", ("他看著我們",), "mine"))[:2] == ("他看着我", ("他看着我们",))


def test_dev_records_change_only_if_traditional():
    assert normalise_dev(Record("这个 別吃\t", ("这个别吃",), "mine"))[:2] == ("这个 別吃", ("这个别吃",))
    assert normalise_dev(Record("這個別吃", ("這個別吃",), "mine"))[:2] == ("这个别吃", ("这个别吃",))


@pytest.mark.parametrize("text", ["我不知道他喜歡甚麼東西。", "妳為什麼看著牠？", "他说：「別问了。」"])
def test_the_corrector_shows_its_model_what_training_did(scripted, text):
    shown = []
    correction = scripted(lambda sentence: shown.append(sentence) or sentence).correct(text)
    assert shown == [normalise(Record(text, (), "mine")).source] != [text]
    assert correction.target == text
