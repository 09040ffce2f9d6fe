"""No file is spoilt, and none passes unread."""

import json
import os
import struct
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from copygec.documents.document import USUAL_SHOWING, Document
from copygec.documents.formats import FORMATS
from copygec.errors import InputError

WRONG, RIGHT = "我很高心。", "我很高兴。"


class Notes(Document):
    """A binary format: NOTE, and then each text as a length and UTF-16."""

    def __init__(self, data, name):
        super().__init__(data, name)
        if not data.startswith(b"NOTE"):
            raise InputError("not a file of notes", name)
        self.texts, rest = [], data[4:]
        while rest:
            end = 2 + struct.unpack_from(">H", rest)[0]
            self.texts.append(rest[2:end].decode("utf-16-be"))
            rest = rest[end:]

    def to_bytes(self, corrections, showing=USUAL_SHOWING):
        return notes(*(correction.target for correction in corrections))


def notes(*texts):
    encoded = (text.encode("utf-16-be") for text in texts)
    return b"NOTE" + b"".join(struct.pack(">H", len(data)) + data for data in encoded)


@pytest.fixture
def with_notes(monkeypatch):
    monkeypatch.setitem(sys.modules, "notes", SimpleNamespace(Notes=Notes))
    monkeypatch.setitem(FORMATS, ".notes", "notes.Notes")


def save(name, text=WRONG):
    if name.endswith((".docx", ".docm")):
        document = docx.Document()
        document.add_paragraph(text)
        document.save(name)
    else:
        Path(name).write_bytes(notes(text) if name.endswith(".notes") else text.encode())
    return Path(name)


def test_a_new_binary_format_works_everywhere(correct, with_notes):
    Path("docs").mkdir()
    Path("docs/a.notes").write_bytes(notes("你好。", WRONG))
    assert correct("docs/a.notes") == f"你好。\n{RIGHT}\n"
    assert correct("docs", "--check", status=1).startswith(f"{Path('docs/a.notes')}:2:4: ")
    correct("docs/a.notes", "-o", "b.notes")
    correct("docs", "--output-dir", "marked")
    correct("docs/a.notes", "--format", "docx")
    assert docx.Document("docs/a.corrected.docx").element.xpath("//w:ins//w:t/text()") == ["兴"]
    assert "would overwrite" in correct("docs/a.notes", "-o", "docs/a.notes", "--format", "docx", status=2)
    assert ":2:4: " in correct("docs", "--in-place")
    for name in "docs/a.notes", "b.notes", "marked/a.notes":
        assert Path(name).read_bytes() == notes("你好。", RIGHT)


def test_only_the_listed_edits_change_a_binary_file(correct, with_notes):
    rng = Random(0)
    texts = ["".join(rng.choices([WRONG, RIGHT, "𠮷", "a", " "], k=rng.randrange(6))) for _ in range(200)]
    Path("a.notes").write_bytes(notes(*texts))
    assert len(correct("a.notes", "--in-place").splitlines()) == "".join(texts).count(WRONG)
    assert Path("a.notes").read_bytes() == notes(*(text.replace(WRONG, RIGHT) for text in texts))
    correct("a.notes", "--check")


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.docx", "a.notes"])
@pytest.mark.parametrize("by_name", [False, True])
def test_a_save_made_during_the_run_is_kept(correct, scripted, monkeypatch, with_notes, name, by_name):
    times, saved = save(name).stat(), []

    def rewrite(sentence):
        saved.append(save(name, "他很高心。").read_bytes())
        os.utime(name, ns=(times.st_atime_ns, times.st_mtime_ns))  # A coarse clock shows no change.
        return sentence.replace("高心", "高兴")

    monkeypatch.setattr("copygec.Corrector.load", lambda *_, **__: scripted(rewrite))
    assert f"{name}: was saved again" in correct(
        name, *(["-o", name] if by_name else ["--in-place"]), status=2
    )
    assert Path(name).read_bytes() == saved[-1] and list(Path().iterdir()) == [Path(name)]


@pytest.mark.parametrize("first", ["a.txt", "a.docx"])
def test_a_read_only_file_is_named_and_the_rest_go_on(correct, first):
    save(first).chmod(0o444)
    before, other = Path(first).read_bytes(), save("b.txt")
    assert f"{first}: is read-only" in correct(first, "b.txt", "--in-place", status=2)
    assert Path(first).read_bytes() == before and other.read_text("utf-8") == RIGHT


def test_a_copy_that_cannot_be_written_is_named_and_the_rest_go_on(correct):
    Path("a.corrected.docx").mkdir()
    save("a.txt"), save("b.txt")
    assert "a.corrected.docx: Is a directory" in correct("a.txt", "b.txt", "--format", "docx", status=2)
    assert Path("b.corrected.docx").is_file()


@pytest.mark.parametrize("link", [Path.hardlink_to, Path.symlink_to])
def test_links_are_kept(correct, link):
    link(Path("b.txt"), save("a.txt", "我很很高心。"))
    correct("b.txt", "--in-place")
    assert Path("a.txt").read_text("utf-8") == RIGHT and Path("a.txt").samefile("b.txt")


def test_a_file_with_no_edits_is_not_touched(correct):
    os.utime(save("a.docx", RIGHT), (1, 1))
    correct("a.docx", "--in-place")
    assert Path("a.docx").stat().st_mtime == 1


def test_a_folders_search_passes_over_the_glossary_tables_and_code(correct):
    kept = {"terms.txt": "帐号 → 账号", "a.csv": WRONG, "a.json": WRONG, "CMakeLists.txt": WRONG}
    for name, text in {**kept, "a.md": "帐号"}.items():
        save(name, text)
    correct(".", "--in-place", "--glossary", "terms.txt")
    assert {path.name: path.read_text("utf-8") for path in Path().iterdir()} == {**kept, "a.md": "账号"}


@pytest.mark.parametrize(
    "name",
    [
        "a.json",
        "a.HTML",
        "a.tex",
        "a.po",
        "a.rst",
        "a.ass",
        "a.py",
        "Makefile",
        "a.jsp",
        "a.json.bak",
        "a.mmd",
    ],
)
def test_structure_that_is_not_read_is_refused_unless_overruled(correct, name):
    path = save(name)
    assert f"{name}: not read" in (message := correct(name, "--in-place", status=2)) and "--as txt" in message
    correct("--stdin-name", name, "--check", stdin=RIGHT, status=2)
    assert path.read_text("utf-8") == WRONG
    correct(name, "--in-place", "--as", "txt")
    assert path.read_text("utf-8") == RIGHT


@pytest.mark.parametrize("opening", ["#!/bin/sh\n", "\ufeff<?xml version='1.0'?>", "\n<!DOCTYPE html>"])
def test_code_is_refused_though_its_name_says_nothing(correct, opening):
    save("deploy", opening + WRONG)
    assert "deploy: not read, since it is code" in correct("deploy", "--in-place", status=2)
    assert correct("deploy", "--as", "txt").endswith(RIGHT)


@pytest.mark.parametrize("name", ["README", "test.src", "out.zh", "essay.2", "test.in", "a.txt.bak"])
def test_a_name_that_says_nothing_is_plain_text(correct, name):
    assert correct(save(name).name) == RIGHT


def test_as_reads_files_and_pipes_as_that_kind(correct):
    assert correct(save("a.txt", "`高心`高心").name, "--as", ".MD") == "`高心`高兴"
    assert correct("--as", "md", stdin="`高心`高心") == "`高心`高兴"
    save("a.docx").rename("upload")
    correct("upload", "--as", "docx")
    assert Path("upload.corrected.docx").is_file()
    assert "not one of txt" in correct("a.txt", "--as", "json", status=2)


@pytest.mark.parametrize("data", [bytes(100), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "abc".encode("utf-32-le")])
def test_bytes_that_are_no_text_do_not_pass_a_check(correct, data):
    Path("a.txt").write_bytes(data)
    assert "a.txt" in correct("a.txt", "--check", status=2)


@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "gb18030"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le")]
)
def test_a_copy_of_a_table_keeps_its_encoding_and_quoting(correct, mark, encoding):
    text = f'{mark}"姓名";回答\r\n王芳;"认识你,{WRONG}"\r\n;\r\n'
    Path("a.csv").write_bytes(text.encode(encoding))
    correct("a.csv", "-o", "b.csv")
    assert Path("b.csv").read_bytes() == text.replace(WRONG, RIGHT).encode(encoding)


def test_an_output_is_what_its_name_says(correct):
    save("a.txt"), save("a.docm")
    correct("a.txt", "-o", "report.htm")
    assert Path("report.htm").read_text("utf-8").startswith("<!doctype html>")
    for arguments in (
        ["report.pdf"],
        ["report.pdf", "--format", "html"],
        ["b.docx", "--format", "json"],
        ["b.xml"],
    ):
        assert ".html" in correct("a.txt", "-o", *arguments, status=2) and not Path(arguments[0]).exists()
    assert "must end in .docm" in correct("a.docm", "-o", "b.docx", status=2)
    assert "doesn't convert" in correct(save("a.csv").name, "-o", "b.tsv", status=2)
    correct("a.txt", "-o", "b.md")
    assert Path("b.md").read_text("utf-8") == RIGHT


@pytest.mark.parametrize("placing", ["inline", "anchor"])
def test_a_word_file_of_nothing_but_a_photograph_does_not_pass_a_check(correct, placing):
    document = docx.Document()
    drawing = f"<w:drawing {nsdecls('w', 'wp')}><wp:{placing}/></w:drawing>"
    document.add_paragraph().add_run().element.append(parse_xml(drawing))
    document.save("a.docx")
    assert "a.docx: holds no text, only pictures" in correct("a.docx", "--check", status=2)


def test_sarif_for_a_word_file_has_a_line_and_no_stray_escape(correct):
    save("a.docx", "我很高心[1]。")
    (result,) = json.loads(correct("a.docx", "--format", "sarif"))["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"] == {"startLine": 1}
    assert result["message"]["text"].startswith("¶1 “很高心[1” → “很高兴[1”")


def test_a_submission_keeps_the_tasks_ids(correct):
    save("test.xml", f"7\t{WRONG}\n8\t{RIGHT}\n")
    assert correct("test.xml", "--format", "mucgec") == f"7\t{WRONG}\t{RIGHT}\n8\t{RIGHT}\t{RIGHT}\n"
    assert "one input file" in correct("test.xml", "--format", "cged", "-o", "test.xml", status=2)
    assert "can't be written" in correct("test.xml", "--format", "cged", "-o", "a.docx", status=2)
