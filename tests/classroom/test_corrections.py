from random import Random

import pytest

from copygec.classroom.review.corrections import corrected
from copygec.text.edits import apply_edits, make_edit


def changes(essay, copy, *suggested):
    """Each correction, with a star if it is the teacher's own."""
    given = [make_edit(essay, *each) for each in suggested]
    edits = [edit for passage in corrected(essay, copy, given) for edit in passage.edits]
    return [f"{edit.original}>{edit.replacement}{'*' * (edit not in given)}" for edit in edits]


def pairs(essay, copy):
    found = (passage for passage in corrected(essay, copy, []) if passage.is_pair)
    return [(essay[start:end], apply_edits(essay[:end], edits)[start:]) for start, end, edits, _ in found]


@pytest.mark.parametrize(
    ("essay", "copy", "suggested", "expected"),
    [
        ("我很高心。", "我很高兴啊。", [(3, 4, "兴")], ["心>兴", ">啊*"]),
        ("我很高心。", "我很开心。", [(3, 4, "兴")], ["高>开*"]),
        ("他跑的很快。", "他跑得很快。", [(2, 3, "")], ["的>得*"]),
        ("天气很很好。", "天气很好。", [(2, 3, "")], ["很>"]),
        ("我吃饭在家。", "我在家吃饭。", [(1, 5, "在家吃饭")], ["吃饭在家>在家吃饭"]),
        ("我吃饭在家。", "我在家吃饭。", [], ["吃饭在家>在家吃饭*"]),
        ("他说“好。我走了。", "他说“好。”我走了。", [(5, 5, "”")], [">”"]),
        ("他来了。走了。", "他来了。又走了。", [(4, 4, "又")], [">又"]),
        ("我很高心。", "我很高兴。\n写得很好，我很高兴。", [], ["心>兴*"]),
        ("我很高心。", "我很高心（注意写法）。", [], []),
        ("　　我很好。", "我很 好。", [], []),
        ("我去了北京。天气很好。他没有来。", "他没有来。我去了北京。天气很好。", [], []),
        ("我去了北京。天气很好。", "我去了北京。\n加油！", [], ["天气很好。>*"]),
        ("我去了北京。天气很好。", "我去了北京。那里阳光灿烂。", [], ["天气很好。>那里阳光灿烂。*"]),
    ],
)
def test_whose_correction_each_change_is(essay, copy, suggested, expected):
    assert changes(essay, copy, *suggested) == expected


def test_sentences_that_were_split_or_joined_stay_one_pair():
    essay = "我去了北京，天气很好，我很高兴。因为下雨。所以他没来。再见。"
    assert pairs(essay, "我去了北京。天气很好。\n我很高兴。因为下雨，所以他没来。再见。") == [
        ("我去了北京，天气很好，我很高兴。", "我去了北京。天气很好。我很高兴。"),
        ("因为下雨。所以他没来。", "因为下雨，所以他没来。"),
        ("再见。", "再见。"),
    ]


def test_a_long_remark_is_no_correction():
    remark = "".join(f"第{number}点，请再想一想。" for number in range(40))
    for copy in (
        f"{remark}\n我很高兴。他不知道。",
        f"我很高兴。\n{remark}\n他不知道。",
        f"我很高兴。他不知道。\n{remark}",
    ):
        assert changes("我很高心。他不知到。", copy) == ["心>兴*", "到>道*"]


def test_a_sentence_with_a_remark_or_struck_out_is_no_pair():
    assert pairs("我很高心。天气很好。再见。", "我很高心（错字）。再见。") == [("再见。", "再见。")]


@pytest.mark.parametrize("seed", range(40))
def test_the_corrections_are_exactly_those_that_were_made(seed):
    random = Random(seed)
    letters = iter(random.sample([chr(code) for code in range(0x4E00, 0x6000)], 1000))

    def fresh(count):
        return "".join(next(letters) for _ in range(count))

    essay = "".join(fresh(15) + random.choice(["。", "！", "。\n"]) for _ in range(random.randint(1, 12)))
    suggested, made = [], []
    for at in range(len(essay) - 3):
        if essay[at - 1] in "。！\n" and essay[at] != "\n":
            for start in at + 2, at + 9:
                removed, added = random.choice([(0, 1), (1, 0), (1, 1), (2, 1)])
                edit = make_edit(essay, start, start + removed, fresh(added))
                suggested += [edit] * (random.random() < 0.6)
                made += [edit] * (random.random() < 0.6)
    copy = apply_edits(essay, made) + random.choice(["", f"\n{fresh(9)}。"])
    assert [edit for passage in corrected(essay, copy, suggested) for edit in passage.edits] == made
