"""Hints and --hide-answers, in each of the outputs."""

import json
from pathlib import Path

import docx
import pytest

TEXT = "他关于我很高心。"


@pytest.fixture(autouse=True)
def hinting(correct, scripted, monkeypatch):
    monkeypatch.setattr("copygec.Corrector.load", lambda *_, **__: scripted(hints=["关于"]))
    Path("a.txt").write_text(TEXT, "utf-8")


def test_json_has_each_hint_where_it_is_in_the_line(correct):
    text = "> 他**关**\n> 于我好。\n\n`关于`关于<!-- copygec ignore -->"
    records = [
        json.loads(line) for line in correct("--as", "md", "--format", "json", stdin=text).splitlines()
    ]
    places = [[(hint["start"], hint["end"], hint["original"]) for hint in r["hints"]] for r in records]
    assert places == [[(5, 6, "关")], [(2, 3, "于")], [], []]
    assert list(records[0]["hints"][0]) == ["start", "end", "original", "confidence", "point", "reason"]
    assert "关于" in records[0]["hints"][0]["reason"]
    assert json.loads(correct("--format", "json", "--no-hints", stdin=TEXT))["hints"] == []


@pytest.mark.parametrize(
    ("form", "sign"), [("lint", "a.txt:1:2: hint "), ("sarif", '"level": "note"'), ("diff", "他[?关于?]我")]
)
def test_a_checks_formats_show_them_only_on_request(correct, form, sign):
    assert sign not in correct("a.txt", "--format", form)
    assert sign in correct("a.txt", "--format", form, "--hints")


def test_the_settings_can_ask_for_them(correct):
    Path("copygec.toml").write_text("hints = true", "utf-8")
    assert "[?关于?]" in correct("a.txt", "--format", "diff")
    assert "[?" not in correct("a.txt", "--format", "diff", "--no-hints")


def test_a_hint_changes_no_text_and_fails_no_check(correct):
    Path("a.txt").write_text("他关于我好。", "utf-8")
    assert correct("a.txt", "--check", "--hints") == "他关于我好。"
    assert "hint" in correct("a.txt", "--in-place", "--check", "--hints")
    assert Path("a.txt").read_text("utf-8") == "他关于我好。"


@pytest.mark.parametrize(
    ("options", "marked", "inserted"),
    [([], ["关于"], ["兴"]), (["--no-hints"], [], ["兴"]), (["--hide-answers"], ["关于", "心"], [])],
)
def test_word(correct, options, marked, inserted):
    correct("a.txt", "-o", "b.docx", *options)
    body = docx.Document("b.docx").element
    assert body.xpath("//w:r[w:rPr/w:highlight]/w:t/text()") == marked
    assert body.xpath("//w:ins//w:t/text()") == inserted


def test_a_highlight_in_the_authors_own_file_can_be_rejected(correct):
    correct("a.txt", "-o", "b.docx", "--no-hints")
    correct("b.docx", "--in-place")
    assert docx.Document("b.docx").element.xpath("//w:r[w:rPr/w:rPrChange]/w:t/text()") == ["关于"]


def test_the_report_hides_them_too(correct):
    assert "兴" in correct("a.txt", "--format", "html")
    assert "兴" not in correct("a.txt", "--format", "html", "--hide-answers")


@pytest.mark.parametrize(
    "options",
    [[], ["--in-place"], ["-o", "a.txt"], ["-o", "b.json"], ["--output-dir", "marked", "--format", "text"]],
)
def test_answers_are_never_given_when_they_should_be_hidden(correct, options):
    assert "--hide-answers needs" in correct("a.txt", "--hide-answers", *options, status=2)
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [TEXT]
