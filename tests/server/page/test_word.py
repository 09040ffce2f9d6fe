import re
from io import BytesIO

import docx
import pytest
from docx.oxml import OxmlElement
from playwright.sync_api import expect

from copygec import explain
from tests.server.page.browsers import only

pytestmark = pytest.mark.slow


@only("desktop")
def test_a_word_file_comes_back_with_the_accepted_edits_tracked(
    page, essay, choose, word_file, tracked, corrector
):
    choose("#open", "作文.docx", word_file(*essay().split("\n")))
    expect(page.marks).to_have_count(8)
    page.click("#download")
    expect(page.status).to_contain_text("Accept at least one")
    page.keys("arra")
    page.reload()
    name, data = page.downloaded()
    expected = essay().replace("不知到", "不知[-到][+道]").replace("一书", "一[+本]书")
    edits = corrector.correct(essay()).edits
    assert name == "作文.corrected.docx"
    assert tracked(data) == (expected.split("\n"), [explain(essay(), edits[i]).en for i in (0, 3)])
    expect(page.status).to_contain_text("2 tracked changes, and without the 4 still open")


@only("desktop")
def test_clearing_removes_the_file_and_a_lost_file_can_be_opened_again(page, choose, word_file, tracked):
    file = word_file("我很高心。")
    choose("#open", "a.docx", file)
    expect(page.marks).to_have_count(1)
    page.keys("a")
    work = page.evaluate("Object.entries(localStorage)")
    page.answering("#clear", True)
    expect(page.status).to_contain_text("Cleared")

    page.evaluate("work => work.forEach((entry) => localStorage.setItem(...entry))", work)
    page.reload()
    page.once("dialog", lambda dialog: dialog.dismiss())
    choose("#download", "b.docx", word_file("他不知到。"))
    expect(page.status).to_have_text("Cancelled.")
    assert page.result() == "我很高兴。\n"
    choose("#download", "a.docx", file)
    expect(page.status).to_contain_text("All decided")
    assert tracked(page.downloaded()[1])[0] == ["我很高[-心][+兴]。"]


@only("desktop")
def test_a_file_that_cannot_be_opened_says_why(page, choose, word_file):
    for name, data, message in [
        ("a.pdf", b"%PDF-", "Save it as .docx first"),
        ("a.docx", b"not a zip", "it may be damaged"),
        ("b.docx", bytes(10_000_001), "The file is 10.1 MB, and the limit is 10 MB"),
        ("c.docx", word_file("好" * 100_001), "over the limit of 100,000 characters"),
    ]:
        choose("#open", name, data)
        expect(page.status).to_contain_text(message)


@only("desktop")
def test_an_error_that_cannot_be_tracked_is_not_passed_off_as_none(page, choose):
    document, buffer = docx.Document(), BytesIO()
    paragraph, insertion = document.add_paragraph(), OxmlElement("w:ins")
    insertion.append(paragraph.add_run("我很高心。")._r)
    paragraph._p.append(insertion)
    document.save(buffer)
    choose("#open", "a.docx", buffer.getvalue())
    expect(page.status).to_contain_text("1 edit is left out")


@only("desktop")
def test_a_refusal_gives_its_cause_in_the_pages_language(page, choose):
    page.click("#language")
    choose("#open", "a.docx", b"not a zip")
    expect(page.status).to_contain_text("损坏")
    assert set(re.findall("[a-z]+", page.status.text_content())) <= {"docx", "doc"}
    page.click("#language")
    expect(page.status).to_contain_text("it may be damaged")


@only("phone", "firefox")
def test_a_file_can_be_closed_and_the_typed_essay_is_still_there(page, choose, word_file, essay):
    page.fill("#source", essay())
    choose("#open", "a.docx", word_file("我很高心。"))
    page.push("#accept")
    page.answering("#close", False)
    assert page.states() == "a"
    page.answering("#close", True)
    expect(page.locator("#source")).to_have_value(essay())
    choose("#open", "b.docx", word_file("他不知到。"))
    page.push("#accept")
    page.downloaded()
    page.push("#close")  # Nothing would be lost, so it doesn't ask.
    expect(page.locator("#source")).to_have_value(essay())
