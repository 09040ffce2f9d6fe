import pytest

from data_prep.filters import pair_fault

LONG = "我们全家人上个星期天一起去了动物园"


@pytest.mark.parametrize(
    ("source", "target", "fault"),
    [
        ("猫胖。", "猫很胖。", None),
        ("好" * 128, "好" * 128, None),
        ("猫很胖，狗很瘦。", "猫很胖。狗也很瘦。", None),
        ("猫很胖小花。", "猫很胖（小花）。", None),
        (f"{LONG}为了看看新来的两只熊猫。", f"为了看看新来的两只熊猫{LONG}。", None),
        ("猫胖。", "", "empty"),
        ("好" * 128, "好" * 129, "too long"),
        ("12:30", "12:30", "no Chinese"),
        ("猫胖。", "我看不懂这句话。", "rewritten"),
        ("我家的猫胖。", "我家的猫很胖。加油！", "adds a sentence or comment"),
        ("我家的猫胖。", "我家的猫很胖（肥）。", "adds a sentence or comment"),
        (f"{LONG}。", f"{LONG}，看了看新来的两只熊猫。", "adds or drops a clause"),
        (f"{LONG}，看了看新来的两只熊猫。", f"{LONG}。", "adds or drops a clause"),
    ],
)
def test_pair_fault(source, target, fault):
    assert pair_fault(source, target) == fault
