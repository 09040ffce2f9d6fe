import textwrap
from random import Random

import pytest

from benchmarks.wrapped_text import KINDS, LINES, is_read_rightly
from copygec.text.files import read_lines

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
        (
            "1. 他们去看老师了，然\n   后要去吃饭。\n2. 回家。",
            ["1. 他们去看老师了，然后要去吃饭。", "2. 回家。"],
        ),
        ("他们去看老师，然\n后吃饭\n我们在家里，看电\n视", ["他们去看老师，然后吃饭", "我们在家里，看电视"]),
        ("他说了。我在用Visual\nStudio写字，写得很\n快。", ["他说了。我在用Visual Studio写字，写得很快。"]),
        (  # In mail, a reply that isn't wrapped says nothing about the quotation.
            "我们明天上午九点在学校的门口见面吧。\n\n> 你好。我们什么\n> 时候见面，在哪\n> 儿见面？",
            ["我们明天上午九点在学校的门口见面吧。", "你好。我们什么时候见面，在哪儿见面？"],
        ),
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
        "我为了乘头班火车，一大早就起了床\n她早上在那儿\n这个公园多大？",
        "文件在\\\\server\\资料\\他的汉语说的很好.txt\n他的汉语说的很好。",
        "床前明月光\n疑是地上霜\n举头望明月\n低头思故乡",
        "床前明月光，\n疑是地上霜。\n举头望明月，\n低头思故乡。",
        "我喜欢喝茶，也喜欢咖啡\n他喜欢看书，也喜欢跑步\n你喜欢什么？",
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


def test_short_files_of_real_prose_are_read_rightly(shared):
    corpus = [line for line in read_lines(shared / "data/clean/stories_cmrc2019.txt") if line.endswith("。")]
    rng = Random(0)
    for make in KINDS.values():
        assert sum(is_read_rightly(*make(rng, corpus, rng.choice(LINES))) for _ in range(200)) >= 198
