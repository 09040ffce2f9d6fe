import textwrap

import pytest

BROKEN = "他们去看老师了，然\n后要去吃饭。\n"


def test_a_word_broken_over_two_lines_is_read_whole(corrected):
    assert corrected("a.txt", BROKEN, {"后要": "然后要", "然然后": "然后"}) == BROKEN


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        (
            "我的家\n\u3000\u3000我家有三口人，爸\n爸、妈妈和我。",
            ["我的家", "我家有三口人，爸爸、妈妈和我。"],
        ),
        ("我的家\n我家有三口人，爸爸、妈\n妈和我。", ["我的家", "我家有三口人，爸爸、妈妈和我。"]),
        ("> 他们去看老师了，然\r\n> 后要去吃饭。\r\n好的。", ["他们去看老师了，然后要去吃饭。", "好的。"]),
        ("1. 他们去看老师了，然\n   后要去吃饭\n2. 回家。", ["1. 他们去看老师了，然后要去吃饭", "2. 回家。"]),
        ("他们去看老师，然\n后吃饭\n我们在家里，看电\n视", ["他们去看老师，然后吃饭", "我们在家里，看电视"]),
        ("他说了，我在用Visual\nStudio写字。", ["他说了，我在用Visual Studio写字。"]),
    ],
)
def test_wrapped_paragraphs_are_joined(read, text, texts):
    assert read("a.txt", text).texts == texts


@pytest.mark.parametrize(
    "text",
    [
        "他们去看老师了。\n我也想去看看，可是没时间。\n他很高兴",
        "我喜欢学习汉语\n他不喜欢学习\n我们是朋友",
        "我昨天去商店买了东西\n他很高兴。",
        "我的家\n我家有三口人，爸爸、妈妈和我。\n我的学校\n我的学校很大，有很多学生。",
        "他们去了，可是我没去\t备注\n我们去了，可是他没去。\t备注",
    ],
)
def test_a_sentence_or_a_paragraph_a_line_stays_line_by_line(read, text):
    assert read("a.txt", text).texts == text.split("\n")


def test_the_user_can_overrule_it(read):
    assert len(read("a.txt", BROKEN, wrapped=False).texts) == 2
    assert read("a.txt", "我不知\n到他在哪儿\n\n好", wrapped=True).texts == ["我不知到他在哪儿", "好"]


@pytest.mark.parametrize("width", [7, 12, 20, 35])
def test_wrapped_text_gets_the_edits_of_the_unwrapped_text(corrected, width):
    paragraph = "我不知到他在哪儿，可是我很很高心。我汉语学习了三年，他也是。" * 5
    changes = {"知到": "知道", "很很高心": "很高兴", "汉语学习": "学习汉语", "也是": "也是这样"}
    result = corrected("a.txt", textwrap.fill(paragraph, width), changes)
    assert result.replace("\n", "") == corrected("a.txt", paragraph, changes) != paragraph
    assert result.count("\n") == (len(paragraph) - 1) // width
