import pytest

from copygec.correction.candidates.idioms import idiom_edits
from copygec.text.edits import apply_edits


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("我们会一如继往地支持你。", "我们会一如既往地支持你。"),
        ("他把这件事忘得一千二净。", "他把这件事忘得一干二净。"),  # Alike in shape.
        ("这里的景色令人心矿神怡", "这里的景色令人心旷神怡"),
        ("店里有名种名样的书。", "店里有各种各样的书。"),  # The same slip twice.
        ("他在研究人工只能。", "他在研究人工智能。"),
    ],
)
def test_one_wrong_character_is_found(wrong, right):
    assert apply_edits(wrong, idiom_edits(wrong)) == right


@pytest.mark.parametrize(
    "sentence",
    [
        "我们会一如既往地支持你。",
        "他把这件事忘得一猫二净。",  # 猫 is like 干 in neither way.
        "他是伊利莎白的朋友。",  # A name has many spellings.
        "这个箱子有一立方米。",
        "一如a往",
        "",
    ],
)
def test_other_text_is_left(sentence):
    assert idiom_edits(sentence) == []
