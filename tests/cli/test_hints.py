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


@pytest.mark.parametrize("output", ["c.docx", "c.html"])
def test_a_file_that_already_shows_the_answers_is_no_exercise(correct, output):
    correct("a.txt", "-o", "b.docx")
    assert "b.docx: holds copygec's changes" in correct("b.docx", "--hide-answers", "-o", output, status=2)
    assert not Path(output).exists()
    correct("a.txt", "--hide-answers", "-o", "b.docx")
    correct("b.docx", "--hide-answers", "-o", output)


def test_the_reasons_that_outlive_a_rejected_change_are_answers_too(correct):
    correct("a.txt", "-o", "b.docx")
    document = docx.Document("b.docx")
    for change in document.element.xpath("//w:ins | //w:del"):
        change.getparent().remove(change)
    document.save("b.docx")
    assert "holds copygec's changes or comments" in correct(
        "b.docx", "--hide-answers", "-o", "c.docx", status=2
    )


@pytest.mark.parametrize("hides", [False, True])
def test_a_rules_hint_gives_no_advice_in_an_exercise(correct, hides):
    Path("a.txt").write_text("请点选按钮，他关于我好。", "utf-8")
    Path("rules.toml").write_text('[[rules]]\npattern = "点选"\nreason = "请改成单击。"', "utf-8")
    options = "a.txt", "--rules", "rules.toml", *["--hide-answers"] * hides
    correct(*options, "-o", "b.docx")
    comments = "".join(comment.text for comment in docx.Document("b.docx").comments)
    for shown in comments, correct(*options, "--format", "html"):
        assert ("单击" in shown, "“点选”这里可能有问题" in shown) == (not hides, hides)
