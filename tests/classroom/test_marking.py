import json
from pathlib import Path

import docx
import pytest
from lxml import html

from copygec import Edit, explain
from tests.classroom.desk import comments, copies, page, table, write

WHY = explain("我不知到。", Edit(3, 4, "到", "道", "S"))


def review(name):
    document = docx.Document(name)
    document.add_paragraph("写得很好！")
    document.save(name)
    return Path(name).read_bytes()


def test_each_essay_comes_back_in_its_own_format(mark):
    write("essays/10.docx")
    write("essays/2.txt", "我不知到。\r\n他也不知到， 真的。\r\n", "utf-16")
    write("essays/二班/安娜.txt", "你好。")
    mark("essays")
    assert mark.loads == [1]
    assert copies() == {"10.docx", "2.txt", "二班/安娜.txt"}
    assert Path("marked/2.txt").read_bytes() == "我不知道。\r\n他也不知道， 真的。\r\n".encode("utf-16")
    assert comments("marked/10.docx") == [WHY.zh]
    assert [list(row.values())[:6] for row in table().values()] == [
        ["2.txt", "14", "2", "14.3", "", "2"],
        ["10.docx", "5", "1", "20.0", "", "1"],
        ["二班/安娜.txt", "3", "0", "0.0", "", "0"],
    ]


def test_the_summary_has_the_counts_the_examples_and_the_warning(mark):
    write("essays/a #1.txt", "你好。<i>我不知到。再见。")
    write("essays/<b>.txt", "谁知到？")
    mark("essays", "--explain-in", "en")
    summary = page()
    assert summary.xpath("//dd/text()") == ["2", "0", "18", "2", "11.1", "0"]
    assert [cell.text_content().strip() for cell in summary.xpath("//table[@class='chart']//td")] == [
        "2",
        "2",
    ]
    examples = [p.text_content() for p in summary.xpath("//*[@class='examples']//li/p[1]")]
    assert examples == ["谁知到道？", "<i>我不知到道。"]
    assert summary.xpath("//table//a/@href") == ["./%3Cb%3E.txt", "./a%20%231.txt"]
    assert WHY.en in summary.text_content() and "no grade" in summary.text_content()


def test_an_unreadable_file_is_named_and_the_rest_go_on(mark):
    write("essays/b.txt")
    for name in "a.docx", "c.pdf", "d.jpg", "~$b.docx", ".DS_Store":
        Path("essays", name).write_bytes(b"\x00\xff\xfe")
    messages = mark("essays", status=2)
    assert all(name in messages for name in ("a.docx", "c.pdf", "d.jpg"))
    assert copies() == {"b.txt"}
    assert {name: row["Edits"] for name, row in table().items()} == {
        "a.docx": "",
        "b.txt": "1",
        "c.pdf": "",
        "d.jpg": "",
    }
    assert "a PDF file" in Path("marked/summary.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["=1+1.txt", "+a.txt", "-a.txt", "@a.txt", " =a.txt", "＝a.txt"])
def test_no_cell_is_a_formula(mark, name):
    write(f"essays/{name}")
    mark("essays")
    assert list(table()) == [f"'{name}"]


@pytest.mark.parametrize(
    ("form", "names", "expected"),
    [
        ("docx", ["a.txt", "a.docx", "b.txt"], {"a.txt.docx", "a.docx", "b.docx"}),
        ("html", ["Summary.txt", "a.docx"], {"Summary.txt.html", "a.html"}),
        ("text", ["a.docx", "a.txt"], {"a.docx.txt", "a.txt"}),
        ("json", ["一班/a.txt", "二班/a.txt"], {"一班/a.json", "二班/a.json"}),
    ],
)
def test_no_two_copies_share_a_name(mark, form, names, expected):
    for name in names:
        write(name)
    mark(*names, "--format", form)
    assert copies() == expected


def test_earlier_output_among_the_essays_is_skipped(mark):
    write("essays/a.docx")
    mark("essays/a.docx", to=None)
    for folder in "essays/marked", "essays/marked", "essays/again":
        mark("essays", to=folder)
        assert copies(folder) == {"a.docx"}
    mark(*map(str, Path("essays").rglob("*.docx")))
    assert copies() == {"a.docx"}


def test_excluded_files_are_left_out(mark):
    write("essays/a.txt")
    write("essays/drafts/a.txt")
    mark("essays", "--exclude", "drafts/")
    assert copies() == {"a.txt"}


def test_an_essay_is_never_overwritten(mark):
    write("essays/a.txt")
    assert "would overwrite" in mark("essays", to="essays", status=2)
    assert Path("essays/a.txt").read_text("utf-8") == "我不知到。" and not mark.loads


def test_someone_elses_summary_is_kept(mark):
    write("essays/a.txt")
    write("marked/summary.html", "mine")
    write("marked/summary.csv", "grades")
    mark("essays")
    assert [Path(f"marked/summary.backup-1.{end}").read_text() for end in ("html", "csv")] == [
        "mine",
        "grades",
    ]


def test_a_folder_without_essays_is_an_error(mark):
    Path("essays").mkdir()
    assert "no essays" in mark("essays", status=2)
    assert not Path("marked").exists()


def test_a_reviewed_word_copy_survives_as_a_backup(mark):
    write("a.docx")
    assert "backup" not in mark("a.docx", to=None) + mark("a.docx", to=None)
    reviewed = review("a.corrected.docx")
    assert "a.corrected.backup-1.docx" in mark("a.docx", "--check", to=None, status=1)
    assert Path("a.corrected.backup-1.docx").read_bytes() == reviewed


def test_word_copies_of_several_files_go_beside_them(mark):
    for name in "a.txt", "b.docm", "c.corrected.docx":
        write(name)
    write("~$b.docm.txt")
    mark(*sorted(path.name for path in Path().iterdir()), "--format", "docx", to=None)
    made = {path.name for path in Path().glob("*.corrected.*")}
    assert made == {"a.corrected.docx", "b.corrected.docm", "c.corrected.docx"}
    assert comments("a.corrected.docx") == comments("b.corrected.docm") == [WHY.zh]
    assert "must end in .docm" in mark("b.docm", "-o", "b.docx", to=None, status=2)


def test_edits_that_word_cannot_take_are_counted_but_not_listed(mark):
    document = docx.Document()
    paragraph = document.add_paragraph("我不知到")
    paragraph.add_run("了").font.hidden = True
    document.save("a.docx")
    assert "0 tracked changes; 1 left out" in mark("a.docx", "--check", to=None)
    mark("a.docx", "--format", "json")
    assert json.loads(Path("marked/a.json").read_text("utf-8"))["edits"] == []


def test_the_report_has_a_heading_for_each_file_and_a_reason_for_each_edit(mark):
    write("a.txt", "我不知到。\n你好。\n我不知到。")
    write("b.docx")
    mark("a.txt", "b.docx", "-o", "report.html", to=None)
    sections = html.fromstring(Path("report.html").read_text("utf-8")).xpath("//section")
    assert [section.findtext("h2") for section in sections] == ["a.txt", "b.docx"]
    assert [section.xpath(".//sup/text()") for section in sections] == [["1", "2"], ["1"]]
    assert sections[0].xpath("ol/@start") == ["1", "2"]
    assert all(item.text_content().endswith(WHY.zh) for item in sections[0].xpath("ol/li"))
