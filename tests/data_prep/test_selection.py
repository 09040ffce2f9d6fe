from itertools import permutations

import pytest

from data_prep.fragments import repeated_sources
from data_prep.records import Pair
from data_prep.selection import BestPairs

SOURCE = "我有一个猫，它很可受。"


@pytest.mark.parametrize(
    ("offers", "target", "corpus"),
    [
        (
            [
                ("我养一只猫，它很可爱。", "a", False),
                ("我有一只猫，它很可爱。", "b", False),
                (SOURCE, "c", False),
            ],
            "我有一只猫，它很可爱。",
            "b",
        ),
        ([("我有一只猫，它很可爱。", "yaclc", True), (SOURCE, "yaclc", False)], SOURCE, "yaclc"),
        (
            [("我有一只猫，它很可爱。", "tocfl", False), ("我有一只猫，它很可受。", "cged-tocfl", False)],
            "我有一只猫，它很可爱。",
            "tocfl",
        ),
        (
            [("我有一只猫，它很可受。", "tocfl", False), (SOURCE, "sighan", False)],
            "我有一只猫，它很可受。",
            "tocfl",
        ),
        (
            [(SOURCE, "tocfl", False), ("我有一个猫，它很可爱。", "sighan", False)],
            "我有一个猫，它很可爱。",
            "sighan",
        ),
        (
            [("我有一只猫，它很可受。", "tocfl", False), ("我有一个猫，它很可爱。", "sighan", False)],
            "我有一只猫，它很可爱。",
            "tocfl",
        ),
        (
            [("我有一个猫，它很可亲。", "tocfl", False), ("我有一个猫，它很可爱。", "sighan", False)],
            "我有一个猫，它很可亲。",
            "tocfl",
        ),
    ],
    ids=["fewest edits", "minimal", "complete", "real", "spelling only", "merged", "conflict"],
)
def test_the_winner_in_any_order(offers, target, corpus):
    for order in permutations(offers):
        best = BestPairs()
        new = [best.add(Pair(SOURCE, text, name), fluency) for text, name, fluency in order]
        assert new == [True] + [False] * (len(order) - 1)
        assert list(best) == [Pair(SOURCE, target, corpus)]


def test_fragments_of_tocfl_sentences_are_found():
    repeats = [
        Pair("我家的猫每天都睡觉在沙发上", "我家的猫每天都在沙发上睡觉", "cged-tocfl"),
        Pair("它是很胖", "它很胖", "cged-tocfl"),
        Pair("我家的猫每天都睡觉在沙发上。", "我家的猫每天都睡觉在沙发上。", "sighan"),
    ]
    others = [
        Pair("我家的猫每天都睡觉在沙发上，它是很胖。", "我家的猫每天都在沙发上睡觉，它很胖。", "tocfl"),
        Pair("我家的猫每天都睡觉在沙发上！", "我家的猫每天都在沙发上睡觉！", "lang8"),
        Pair("我家的猫每天都睡觉在沙法上。", "我家的猫每天都睡觉在沙发上。", "sighan"),
        Pair("邻居的狗每天都叫得大声", "邻居的狗每天都叫得很大声", "cged-tocfl"),
    ]
    assert repeated_sources(repeats + others) == {pair.source for pair in repeats}
