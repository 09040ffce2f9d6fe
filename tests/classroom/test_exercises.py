import pytest

from tests.classroom.desk import page, reviewing, table, texts, write


def questions():
    return texts(page("marked/exercises.html"), "//*[@class='sheet']//li")


def test_the_commonest_point_comes_first_and_the_key_has_each_answer(mark, scripted):
    mark.model = scripted(lambda text: text.replace("知到", "知道").replace("一个书", "一本书"))
    write("essays/a.txt", "<b>我买了一个书。我不知到。")
    write("essays/b.txt", "我不知到。谁知到？")
    mark("essays")
    assert sorted(questions()[:2]) == ["我不知到。", "谁知到？"] and questions()[2:] == ["<b>我买了一个书。"]
    sheet = page("marked/exercises.html")
    assert texts(sheet, "//*[@class='key']//li/p[1]") == [
        question.replace("到", "道").replace("个", "本") for question in questions()
    ]
    assert not sheet.xpath("//*[@class='sheet']//ins") and sheet.xpath("//ol/@start") == ["1", "3"] * 2


@pytest.mark.parametrize(
    ("essay", "model"),
    [
        ("我不知到。", {"probability": 0.8}),
        ("我不知到他很高心。", {}),
        ("我不知到他的爱好。", {"hints": ["爱好"]}),
        ("我不知到", {}),
    ],
)
def test_without_a_review_only_a_sure_edit_in_a_whole_clean_sentence_is_used(mark, scripted, essay, model):
    mark.model = scripted(**model)
    write("essays/a.txt", essay)
    assert "with 0 edits" not in mark("essays")
    assert questions() == []


def test_reviewed_corrections_come_first_and_rejected_ones_never(mark):
    write("essays/a.docx", "我不知到。你不知到。他不知到。她不知到。")
    write("essays/b.docx", "妈妈很高心。这是我的问提。")
    mark("essays")
    with reviewing("marked/b.docx") as teacher:
        teacher.reject("心", "兴")
        teacher.retype("问提", "问题")
    mark("essays")
    assert questions()[0] == "这是我的问提。" and len(questions()) == 3 and "妈妈很高心。" not in questions()


@pytest.mark.parametrize(
    ("file", "other", "sentence"),
    [
        ("王朵朵的作文.txt", "你好。", "朵朵不知到。"),
        ("二班/03_張圓圓.txt", "你好。", "圆圆不知到。"),
        ("三班朵朵周记.txt", "你好。", "朵朵不知到。"),
        ("高　兴.txt", "你好。", "高兴不知到。"),
        ("AnnaLee2.txt", "你好。", "Anna也不知到。"),
        ("김민준.txt", "你好。", "민준也不知到。"),
        ("Anna Lee.txt", "你好。", "ANNA也不知到。"),
        ("02.txt", "大家好，我叫金敏俊。", "敏俊不知到。"),
        ("02.txt", "我的周末\n三班 李朵朵\n你好。", "朵朵不知到。"),
        ("02.txt", "你好。", "我问了李华，他也不知到。"),
        ("02.txt", "你好。", "我的朋友叫马克，他不知到。"),
    ],
)
def test_no_sentence_names_a_student(mark, file, other, sentence):
    write("essays/01.txt", f"{sentence}周末我不知到。")
    write(f"essays/{file}", other)
    mark("essays")
    assert questions() == ["周末我不知到。"]
    assert "01" not in page("marked/exercises.html").body.text_content()


def test_a_keep_list_among_the_essays_gives_names_and_is_no_essay(mark):
    write("essays/01.txt", "朵朵不知到。周末我不知到。")
    write("essays/names.txt", "朵朵\n")
    mark("essays", "--keep", "essays/names.txt")
    assert questions() == ["周末我不知到。"] and list(table()) == ["01.txt"]
