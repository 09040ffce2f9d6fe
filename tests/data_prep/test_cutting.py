import random

import pytest

from data_prep.cutting import cut_aligned


@pytest.mark.parametrize(
    ("texts", "limit", "rows"),
    [
        (["猫胖。狗瘦。", "猫很胖。但狗瘦。"], 99, [("猫胖。", "猫很胖。"), ("狗瘦。", "但狗瘦。")]),
        (
            ["猫胖。狗瘦。鸟飞。", "猫胖，狗瘦。鸟飞。"],
            99,
            [("猫胖。狗瘦。", "猫胖，狗瘦。"), ("鸟飞。", "鸟飞。")],
        ),
        (
            ["猫胖。狗瘦。", "猫很胖。狗瘦。", "猫胖，狗瘦。"],
            99,
            [("猫胖。狗瘦。", "猫很胖。狗瘦。", "猫胖，狗瘦。")],
        ),
        (["猫胖。狗瘦。", "猫胖。"], 99, [("猫胖。狗瘦。", "猫胖。")]),
        (["猫胖。狗瘦。", "鱼游。鸟飞。"], 99, [("猫胖。狗瘦。", "鱼游。鸟飞。")]),
        (
            ["猫胖，狗瘦，鸟飞。", "猫很胖，狗瘦，鸟飞。"],
            7,
            [("猫胖，狗瘦，", "猫很胖，狗瘦，"), ("鸟飞。", "鸟飞。")],
        ),
        (["猫胖狗瘦鸟飞", "猫胖狗瘦鸟飞"], 3, [("猫胖狗瘦鸟飞", "猫胖狗瘦鸟飞")]),
    ],
)
def test_rows(texts, limit, rows):
    assert cut_aligned(texts, limit) == rows


def test_sentences_edited_apart_are_found_again():
    rng = random.Random(0)
    for _ in range(300):
        characters = iter(map(chr, rng.sample(range(0x4E00, 0x5E00), 200)))
        rows = []
        for _ in range(rng.randint(1, 6)):
            words = [next(characters) for _ in range(rng.randint(3, 8))]
            edited = list(words)
            position = rng.randrange(len(words) - 2)
            edited[position : position + rng.randint(0, 1)] = next(characters) * rng.randint(0, 2)
            rows.append(("".join(words) + "。", "".join(edited) + "。"))
        assert cut_aligned(["".join(column) for column in zip(*rows, strict=True)], 99) == rows


def test_no_text_is_lost_whatever_the_references():
    rng = random.Random(1)
    for _ in range(1000):
        texts = ["".join(rng.choices("甲乙。，”", k=rng.randrange(25))) for _ in range(rng.randint(2, 4))]
        rows = cut_aligned(texts, rng.randint(1, 10))
        assert ["".join(column) for column in zip(*rows, strict=True)] == texts
