import json
import subprocess
import sys

import docx
import pytest

from copygec import Edit, explain
from copygec.scoring.m2 import parse_m2


def test_line_ends_and_blanks_stay_as_they_were(correct):
    text = "你好。\r\n\n  \n甲\u2028乙"
    assert correct(stdin=text) == text
    records = correct("--format", "json", stdin=text).splitlines()
    assert [json.loads(line)["source"] for line in records] == ["你好。", "", "  ", "甲\u2028乙"]


def test_json(correct):
    edit = {"start": 5, "end": 6, "original": "心", "replacement": "兴", "type": "S", "confidence": 1.0}
    why = explain("😀𠮷我很高心。", Edit(**edit))
    edit |= {"point": why.point, "reason": why.zh}
    expected = {
        "source": "😀𠮷我很高心。",
        "target": "😀𠮷我很高兴。",
        "edits": [edit],
        "hints": [],
        "file": "-",
        "line": 1,
    }
    assert json.loads(correct("--format", "json", stdin="😀𠮷我很高心。\r\n")) == expected


def test_the_diff_spells_out_control_characters(correct):
    assert correct("--format", "diff", stdin="\x1b[2J我很很高心\n") == "\\x1b[2J我很[-很-]高[-心-]{+兴+}\n"


def test_m2_counts_characters_without_spaces(correct):
    first, blank = parse_m2(correct("--format", "m2", stdin="a 很很 高心\n\n").splitlines(), "out")
    assert first.tokens == tuple("a很很高心")
    assert [edit[:4] for edit in first.annotators[0]] == [(2, 3, "R", ((),)), (4, 5, "S", (("兴",),))]
    assert blank.annotators == {0: []}


def test_text_stays_text_in_the_report(correct):
    page = correct("--format", "html", stdin="<script>alert(1)</script>我很高心。")
    assert "<script" not in page
    assert "&lt;script&gt;alert(1)&lt;/script&gt;我很高" in page and "<del>心</del><ins>兴</ins>" in page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_every_encoding_gives_the_same_result(correct, tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("认识你我很高心。\n".encode(encoding))
    assert correct("a.txt") == "认识你我很高兴。\n"


def test_files_are_joined_by_lines_and_one_can_be_rewritten_in_place(correct, tmp_path):
    (tmp_path / "a.txt").write_text("张高心很高心", "utf-8")
    (tmp_path / "keep.txt").write_text("\n张高心 \n", "utf-8-sig")
    correct("a.txt", "a.txt", "-o", "a.txt", "--keep", "keep.txt")
    assert (tmp_path / "a.txt").read_text("utf-8") == "张高心很高兴\n张高心很高兴"


def test_a_bad_line_leaves_the_old_output(correct, tmp_path):
    (tmp_path / "a.txt").write_bytes("你好。\n".encode() + b"\xff\xff\n")
    (tmp_path / "out.txt").write_text("old")
    assert "a.txt:2: not valid utf-8" in correct("a.txt", "-o", "out.txt", status=2)
    assert (tmp_path / "out.txt").read_text() == "old"


def test_a_traditional_file_stays_traditional_in_lines_that_show_no_script(correct, tmp_path):
    (tmp_path / "a.txt").write_text("我很高心。\n我喜歡學習漢語。", "big5")
    assert correct("a.txt") == "我很高興。\n我喜歡學習漢語。"


def test_a_report_never_replaces_its_input(correct, tmp_path):
    (tmp_path / "a.html").write_text("<b>很高心</b>", "utf-8")
    assert "would overwrite" in correct("a.html", "-o", "a.html", "--format", "html", status=2)
    correct("a.html", "-o", "a.html", "--as", "txt")
    assert (tmp_path / "a.html").read_text("utf-8") == "<b>很高兴</b>"


def test_check_exits_with_1_only_for_edits(correct):
    correct("--check", stdin="很高兴")
    correct("--check", stdin="很高心", status=1)


def test_a_docx_is_copied_with_tracked_changes(correct, tmp_path):
    document = docx.Document()
    document.add_paragraph("我很高心。")
    document.save(tmp_path / "a.docx")
    correct("a.docx", "--check", status=1)
    assert docx.Document(tmp_path / "a.corrected.docx").element.xpath("//w:ins//w:t/text()") == ["兴"]
    assert correct("a.docx", "--format", "text") == "我很高兴。\n"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--help"], 0),
        (["correct", "--beam", "0"], 2),
        (["correct", "--model", "absent"], 2),
        (["export"], 2),
    ],
)
def test_help_and_refusals_import_neither_torch_nor_fairseq(run, arguments, status):
    imports = run("python", "-X", "importtime", "-m", "copygec", *arguments, status=status).stderr
    assert "click" in imports and "torch" not in imports and "fairseq" not in imports


@pytest.mark.slow
def test_each_piped_line_is_answered_before_the_next():
    command = [sys.executable, "-m", "copygec", "correct", "--model", "small"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, stderr=-1, encoding="utf-8") as process:
        for line in "你好。\n", "ok\n":
            process.stdin.write(line)
            process.stdin.flush()
            assert process.stdout.readline() == line
        assert process.communicate() == ("", "")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "gb18030"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "big5")],
)
def test_a_file_corrected_in_place_keeps_its_encoding_mark_and_mode(correct, tmp_path, mark, encoding):
    text, fix = ("認識你我很高心。\r\n", "興") if encoding == "big5" else ("认识你我很高心。\r\n", "兴")
    path = tmp_path / ("长" * 82 + ".txt")  # 250 bytes.
    path.write_bytes((mark + text).encode(encoding))
    path.chmod(0o666)
    correct(path.name, "-o", path.name)
    assert path.read_bytes() == (mark + text.replace("心", fix)).encode(encoding)
    assert path.stat().st_mode & 0o777 == 0o666 and list(tmp_path.iterdir()) == [path]


def test_a_file_with_no_edits_keeps_its_bytes_even_if_it_was_misread(correct, tmp_path):
    (tmp_path / "a.txt").write_bytes(data := "日本語のテキストです。".encode("euc-jp"))
    correct("a.txt", "-o", "a.txt")
    assert (tmp_path / "a.txt").read_bytes() == data


def test_big5s_second_code_for_a_character_survives(correct, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xa2\xcc" + "個人很高心".encode("big5"))
    correct("a.txt", "--in-place", "--encoding", "cp950")
    assert (tmp_path / "a.txt").read_bytes() == b"\xa2\xcc" + "個人很高興".encode("big5")


def test_a_fix_that_the_encoding_cannot_hold_is_refused(correct, tmp_path):
    (tmp_path / "a.txt").write_bytes(data := "\n很高心".encode("big5"))
    arguments = "a.txt", "-o", "a.txt", "--encoding", "big5", "--script", "simplified"
    assert "a.txt:2: big5 can't hold" in correct(*arguments, status=2)
    assert (tmp_path / "a.txt").read_bytes() == data


def test_each_file_has_its_own_script(correct, tmp_path):
    (tmp_path / "a.txt").write_text("我喜歡學習漢語。\n我很高心。\n", "utf-8")
    (tmp_path / "b.txt").write_text("我很高心。\n", "utf-8")
    assert correct("a.txt", "b.txt").split()[1:] == ["我很高興。", "我很高兴。"]
