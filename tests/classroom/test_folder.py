"""Files that are no essays, and copies that belong to other essays."""

import shutil
import struct
import zlib
from io import BytesIO
from pathlib import Path

import docx
import pytest

from tests.classroom.desk import copies, page, reviewing, table, texts, write

FIRST, SECOND = "上个周末，我很高心地去了长城。", "妈妈不知到哥哥喜欢打篮球。"


def photograph(name, caption=""):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    parts = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(b"\0\0"), b"IEND"
    document = docx.Document()
    document.add_paragraph(caption)
    document.add_picture(BytesIO(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))))
    document.save(name)


def unmarked():
    return texts(page(), "//*[@class='unmarked']//b")


@pytest.mark.parametrize(
    ("name", "make", "status"),
    [
        ("b.txt", lambda name: write(name, ""), 2),
        ("b.txt", lambda name: write(name, "\ufeff \r\n　。\r\n"), 2),
        ("b.txt", lambda name: write(name, "\0" * 100), 2),
        ("b.docx", lambda name: Path(name).touch(), 2),
        ("b.docx", lambda name: write(name, ""), 2),
        ("b.docx", photograph, 2),
        ("b.docx", lambda name: photograph(name, "Ben Smith"), 0),
        ("b.txt", lambda name: write(name, "wo hen gaoxing."), 0),
        ("b.corrected.docx", write, 0),
        ("roster.csv", write, 0),
    ],
)
def test_a_file_with_no_essay_is_named_as_not_marked(mark, name, make, status):
    write("essays/a.txt")
    make(f"essays/{name}")
    assert name in mark("essays", status=status)
    assert copies() == {"a.txt"} and unmarked() == [name]
    assert table()[name]["Edits"] == "" and not table()[name]["Note"].isascii()


def test_a_photograph_under_a_title_gets_a_note(mark):
    Path("essays").mkdir()
    photograph("essays/a.docx", "我的周末")
    mark("essays", "--explain-in", "en")
    assert "a picture and little text" in table()["a.docx"]["Note"]


def test_a_second_class_leaves_the_first_classs_copies_where_they_are(mark):
    write("one/01.txt", FIRST)
    write("two/01.txt", SECOND)
    write("two/01-2.txt")
    mark("one", "--format", "docx")
    first = Path("marked/01.docx").read_bytes()
    assert "01.docx: kept as it is, so the copy of 01.txt is 01-3.docx" in mark("two", "--format", "docx")
    assert page().xpath("//table//a/@href") == ["./01-2.docx", "./01-3.docx"]
    with reviewing("marked/01-3.docx") as teacher:
        teacher.reject("到", "道")
    for folder, reviewed in ("one", "0"), ("two", "1"):
        mark(folder, "--format", "docx")
        assert table()["01.txt"]["Reviewed"] == reviewed
    assert Path("marked/01.docx").read_bytes() == first and copies() == {"01.docx", "01-2.docx", "01-3.docx"}


@pytest.mark.parametrize("form", ["docx", "html", "text"])
def test_a_revised_essay_replaces_its_copy_and_another_essay_does_not(mark, form):
    for text in FIRST, FIRST + "天气很好。":
        write("essays/01.txt", text)
        assert "kept" not in mark("essays", "--format", form)
    (name,) = copies()
    before = Path("marked", name).read_bytes()
    write("essays/01.txt", SECOND)
    assert "01.backup-1" in mark("essays", "--format", form)
    assert Path("marked", name).with_stem("01.backup-1").read_bytes() == before


def test_the_copy_of_an_essay_that_has_gone_is_named_until_it_is_deleted(mark):
    write("essays/a.txt", FIRST)
    write("essays/b.txt", SECOND)
    mark("essays")
    Path("essays/b.txt").unlink()
    assert "b.txt: kept from an earlier run" in mark("essays")
    assert texts(page(), "//*[contains(@class, 'kept')]//a") == ["b.txt"]
    Path("marked/b.txt").unlink()
    assert "b.txt" not in mark("essays") + page().text_content()


def test_both_folders_can_be_moved(mark):
    write("term/essays/a.txt", FIRST)
    mark("term/essays", to="term/marked")
    shutil.move("term", "spring")
    assert "kept" not in mark("spring/essays", to="spring/marked")
    assert copies("spring/marked") == {"a.txt"}


def test_a_copy_that_cannot_be_written_is_named_and_the_rest_go_on(mark):
    write("essays/a.txt")
    write("essays/b.txt")
    Path("marked/a.txt").mkdir(parents=True)
    assert "a.txt" in mark("essays", status=2)
    assert copies() == {"b.txt"} and unmarked() == ["a.txt"]
