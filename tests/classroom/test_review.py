"""Running the command again, after the teacher has been through the copies."""

import shutil
from pathlib import Path

import docx
import pytest

from tests.classroom.desk import copies, decisions, page, pairs, reviewing, table, texts, write

ESSAY = "我的周末\n我很高心。他不知到。天气很很好。\n我买了一个书。我们回家了。"
DOCX = "essays", "--format", "docx"


@pytest.mark.parametrize("essay", ["a.docx", "a.txt"])
def test_the_summary_counts_what_the_teacher_decided(mark, essay):
    write(f"essays/{essay}", ESSAY)
    write("essays/b.txt")
    mark(*DOCX)
    assert not Path("marked/reviewed.tsv").exists()
    with reviewing("marked/a.docx") as teacher:
        teacher.accept("心", "兴")
        teacher.reject("到", "道")
        teacher.retype("一个书", "一本书")
    assert "1 essay reviewed, with 3 corrected sentences" in mark(*DOCX)
    assert pairs() == [
        ("我的周末", "我的周末"),
        ("我很高心。", "我很高兴。"),
        ("他不知到。", "他不知到。"),
        ("天气很很好。", "天气很好。"),
        ("我买了一个书。", "我买了一本书。"),
        ("我们回家了。", "我们回家了。"),
    ]
    assert decisions(essay) == ["1", "1", "1", "1"]
    assert [(row["Edits"], row["Reviewed"]) for row in table().values()] == [("3", "1"), ("1", "0")]
    assert texts(page(), "//*[@class='essays']//th[span]/a") == [essay]


def test_a_rules_edit_keeps_its_point_and_its_reason_through_a_review(mark, scripted):
    mark.model = scripted(checks=True)
    write("essays/a.docx", "你好。\n刚来的时侯，他大约二十岁左右。\n我的帐号丢了。")
    write("terms.txt", "帐号 → 账号\n")
    options = "--glossary", "terms.txt"
    mark("essays", *options, "--format", "html")
    reasons = texts(page("marked/a.html"), "//li")
    mark("essays", *options)
    with reviewing("marked/a.docx") as teacher:
        teacher.accept("侯", "候")
    mark("essays", *options, "--format", "html")
    row = table()["a.docx"]
    assert [row[name] for name in ("Reviewed", "(set-word)", "(rough-twice)", "(glossary)")] == ["1"] * 4
    assert texts(page("marked/a.html"), "//li") == reasons


def test_a_review_outlasts_another_model_and_a_late_essay(mark, scripted):
    write("essays/a.docx", ESSAY)
    write("essays/b.docx")
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.reject("到", "道")
    reviewed = Path("marked/a.docx").read_bytes()
    write("essays/late.docx")
    mark.model = scripted(lambda text: text.replace("我", "你"))
    for _ in range(2):
        assert "a.docx: left as it is" in mark("essays", "--explain-in", "en")
        assert Path("marked/a.docx").read_bytes() == reviewed
        assert decisions("a.docx") == ["0", "2", "1", "0"]
    assert copies() == {"a.docx", "b.docx", "late.docx"}
    assert table()["b.docx"]["Reviewed"] == "0"


def test_a_copy_that_was_only_saved_is_no_review(mark):
    write("essays/a.txt", ESSAY)
    mark(*DOCX)
    with reviewing("marked/a.docx"):
        pass
    assert "nothing decided" in mark(*DOCX) and "nothing decided" in page().body.text_content()
    assert table()["a.txt"]["Reviewed"] == "0" and not Path("marked/reviewed.tsv").exists()


def test_what_the_student_struck_out_is_no_correction(mark):
    write("essays/a.docx", "我买了一个书。")
    with reviewing("essays/a.docx") as student:
        paragraph = student.document.paragraphs[0]
        paragraph.add_run("昨天").font.strike = True
        paragraph.add_run("我很高心。")
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.retype("一个书", "一本书")
    mark("essays")
    assert decisions("a.docx") == ["0", "1", "0", "1"]


def test_a_text_copy_comes_back_too(mark):
    write("essays/a.txt", ESSAY)
    mark("essays")
    text = Path("marked/a.txt").read_text("utf-8").replace("知道", "知到").replace("一个", "一本")
    write("marked/a.txt", text.replace("\n", "\r\n"), "gb18030")
    mark("essays")
    assert decisions("a.txt") == ["2", "0", "1", "1"]


def test_the_report_of_a_reviewed_essay_has_the_teachers_corrections(mark):
    write("essays/a.docx", ESSAY)
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.reject("到", "道")
        teacher.retype("一个书", "一本书")
    mark("essays", "--format", "html")
    assert texts(page("marked/a.html"), "//p//ins") == ["兴", "本"]
    assert "A teacher has reviewed" in texts(page("marked/a.html"), "//footer")[0]
    assert "with its answers" in mark(*DOCX, "--hide-answers")


@pytest.mark.parametrize(
    ("name", "essay", "options"),
    [
        ("a.md", "# 周末\n\n我**很**高心，买了\n一个书。见[这里](https://example.com/书)。\n", []),
        ("a.txt", "我很高心，买了\n一个书。见这里。\n", ["--wrapped"]),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>我很高心</i>，买了一个书。见这里。\n", []),
    ],
)
def test_markup_and_wrapping_are_no_corrections(mark, name, essay, options):
    write(f"essays/{name}", essay)
    mark(*DOCX, *options)
    with reviewing("marked/a.docx") as teacher:
        teacher.retype("一个书", "一本书")
    mark(*DOCX, *options)
    assert pairs()[-2:] == [("我很高心，买了一个书。", "我很高兴，买了一本书。"), ("见这里。", "见这里。")]
    assert decisions(name) == ["0", "1", "0", "1"]


def test_a_hint_stands_until_it_is_corrected_or_dismissed(mark, scripted):
    mark.model = scripted(hints=["一个", "回家", "天气"])
    write("essays/a.docx", "今天天气不错。我买了一个书。我们回家了。")
    assert "0 edits and 3 hints" in mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.retype("一个", "一本")
        teacher.delete_comment(2)
    mark("essays")
    assert (table()["a.docx"]["Edits"], table()["a.docx"]["Hints"]) == ("1", "1")
    assert pairs() == [("我买了一个书。", "我买了一本书。"), ("我们回家了。", "我们回家了。")]


def test_a_sentence_under_the_teachers_comment_is_not_taught_as_right(mark):
    write("essays/a.docx", "我买了一个书。\n我们回家了。")
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.document.add_comment(teacher.document.paragraphs[0].runs, "量词？", author="李老师")
    mark("essays")
    assert pairs() == [("我们回家了。", "我们回家了。")]


def test_a_practice_copy_keeps_the_marks_whose_comments_stay(mark):
    write("essays/a.docx", ESSAY)
    mark(*DOCX, "--hide-answers")
    with reviewing("marked/a.docx") as teacher:
        teacher.delete_comment(1)
    assert "with its answers" not in mark(*DOCX, "--hide-answers")
    assert decisions("a.docx") == ["0", "2", "1", "0"]
    assert [source for source, _ in pairs()] == ["我的周末", "他不知到。", "我买了一个书。", "我们回家了。"]


def test_pairs_are_neither_formulas_nor_lose_their_quotes(mark):
    write("essays/a.txt", '=我很高心。\n"他不知到"，我说。\n我说，"不知到"。')
    mark(*DOCX)
    with reviewing("marked/a.docx") as teacher:
        teacher.accept("心", "兴")
    mark(*DOCX)
    assert pairs() == [('"他不知到"，我说。', '"他不知道"，我说。'), ('我说，"不知到"。', '我说，"不知道"。')]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: write("marked/a.docx", "去年夏天，他和同学坐火车去了西安。"), "和原作文对不上"),
        (lambda: Path("marked/a.docx").write_bytes(b"PK"), "已损坏"),
        (lambda: write("essays/a.docx", ESSAY.replace("高心", "开心")), "原作文又有改动"),
    ],
)
def test_a_copy_that_does_not_match_is_named_kept_and_left_out(mark, spoil, cause):
    write("essays/a.docx", ESSAY)
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.accept("心", "兴")
    spoil()
    before = Path("marked/a.docx").read_bytes()
    for _ in range(2):
        assert "left out of the summary" in mark("essays")
        assert Path("marked/a.docx").read_bytes() == before
        assert copies() == {"a.docx", "a-2.docx"}
        (item,) = texts(page(), "//*[contains(@class, 'kept')]//li")
        assert item.startswith("a.docx") and cause in item
    assert table()["a.docx"]["Reviewed"] == "0" and not Path("marked/reviewed.tsv").exists()


def test_a_review_that_was_saved_under_another_name_is_named(mark):
    write("essays/01.docx", ESSAY)
    mark("essays")
    shutil.copy("marked/01.docx", "marked/王芳.docx")
    for name in "01.odt", "01 (改).docx", "01.pdf", "~$01.docx", "01.backup-1.docx", "教案.docx":
        write(f"marked/{name}")
    assert "01.odt: not read" in mark("essays")
    assert texts(page(), "//*[contains(@class, 'kept')]//a") == ["01 (改).docx", "01.odt", "王芳.docx"]


def test_a_review_follows_its_essay_to_another_name_and_folder(mark):
    write("essays/a.docx", ESSAY)
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.accept("心", "兴")
    Path("week1").mkdir()
    shutil.move("essays/a.docx", "week1/安娜.docx")
    mark("week1")
    assert copies() == {"a.docx"} and table()["安娜.docx"]["Reviewed"] == "1"


def test_the_pairs_of_an_essay_that_has_gone_are_kept(mark):
    write("essays/a.docx", ESSAY)
    write("essays/b.docx")
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.accept("心", "兴")
    mark("essays")
    before = Path("marked/reviewed.tsv").read_bytes()
    Path("essays/a.docx").unlink()
    assert "reviewed.backup-1.tsv" in mark("essays")
    assert Path("marked/reviewed.backup-1.tsv").read_bytes() == before
    assert "reviewed" not in mark("essays") and not Path("marked/reviewed.tsv").exists()


def test_without_the_summary_a_review_is_known_by_the_teachers_name(mark, scripted):
    write("essays/a.docx", ESSAY)
    write("essays/b.docx", ESSAY)
    mark("essays")
    document = docx.Document("marked/a.docx")
    document.add_comment(document.paragraphs[0].runs, "好", author="李老师")
    document.save("marked/a.docx")
    Path("marked/summary.html").unlink()
    mark.model = scripted(lambda text: text)
    mark("essays")
    assert [(row["Edits"], row["Reviewed"]) for row in table().values()] == [("3", "1"), ("0", "0")]


def test_the_copies_of_a_run_that_was_cut_short_are_no_reviews(mark, scripted):
    def interrupted(text):
        if "乙" in text:
            raise KeyboardInterrupt
        return text.replace("甲", "丙")

    write("essays/a.docx", "甲不知到。")
    write("essays/b.docx", "乙不知到。")
    mark("essays")
    mark.model = scripted(interrupted)
    mark("essays", status=130)
    mark.model = scripted()
    mark("essays")
    assert copies() == {"a.docx", "b.docx"} and not Path("marked/reviewed.tsv").exists()


def test_edits_that_touch_are_decided_apart(mark, scripted):
    mark.model = scripted(lambda text: text.replace("高心", "高兴").replace("饭,", "饭了,"), checks=True)
    write("essays/a.docx", "我很高心,他也来了。我吃饭,你呢？")
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.accept("心", "兴")
        teacher.reject(",", "，")
    mark("essays")
    assert [target for _, target in pairs()] == ["我很高兴,他也来了。", "我吃饭了，你呢？"]
    assert decisions("a.docx") == ["1", "2", "1", "0"]


@pytest.mark.parametrize("is_anonymous", [False, True])
def test_the_teachers_comments_reach_the_report_but_no_exercise(mark, is_anonymous):
    write("essays/a.docx", ESSAY)
    with reviewing("essays/a.docx") as student:
        student.document.add_comment(student.document.paragraphs[0].runs, "题目行吗？", author="安娜")
    mark("essays")
    with reviewing("marked/a.docx") as teacher:
        teacher.document.add_comment(teacher.document.paragraphs[2].runs, "<b>量词</b>\n用 本", author="李")
        for comment in teacher.document.comments if is_anonymous else ():
            comment.author = "Author"
    mark("essays", "--format", "html")
    assert texts(page("marked/a.html"), "//dl/*") == ["我买了一个书。我们回家了。", "<b>量词</b>用 本"]
    assert len(page("marked/a.html").xpath("//dd/br")) == 1
    mark("essays", "--format", "html", "--hide-answers")
    assert "用 本" not in Path("marked/a.html").read_text("utf-8")
