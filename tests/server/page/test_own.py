"""Hints, and the teacher's own corrections and remarks."""

from io import BytesIO
from pathlib import Path

import docx
import pytest
from playwright.sync_api import expect

from copygec import explain
from tests.server.page.browsers import only

pytestmark = pytest.mark.slow

HINTED = "他常常帮忙我。我想参观他。"


@only("desktop", "firefox")
def test_a_hint_is_unlike_an_edit_and_never_changes_the_text(page, essay, corrector):
    page.review(HINTED + essay())
    hint, edit = page.marks.nth(0), page.marks.nth(2)
    expect(hint.locator("span")).to_have_css("text-decoration-style", "wavy")
    expect(hint).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(edit).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("#reason")).to_have_text(explain(HINTED, corrector.correct(HINTED).hints[0]).en)
    expect(page.tally).to_have_text("8 open · 0 accepted · 0 rejected · 2 hints")
    page.click("#accept-rest")
    assert page.states() == "oo" + "a" * 8
    page.keys("ar")
    expect(page.tally).to_have_text("0 open · 8 accepted · 0 rejected · 1 hint")
    assert page.copied() == HINTED + essay(*range(8))


@only("phone", "firefox")
def test_the_teachers_work_is_undone_kept_copied_and_downloaded(page, essay, choose, word_file, tracked):
    lines = [HINTED + "我去参观了长城。", *essay().split("\n")]
    choose("#open", "a.docx", word_file(*lines))
    page.push("#change")
    page.amend("帮助")
    page.push("#reject", "#next", "#change")
    page.amend("晓得")
    page.select("是留学生")
    page.push("#add")
    page.amend("是一名留学生", "<b>Say</b> where from.")
    page.select("坐地铁")
    page.push("#add")
    page.amend("")
    page.reload()
    page.push("#undo")

    expected = (
        "\n".join(lines).replace("帮忙", "帮助").replace("不知到", "不知晓得").replace("是留", "是一名留")
    )
    assert page.copied() == expected + "\n\nRemarks:\n“是一名留学生”: <b>Say</b> where from."
    expect(page.locator("main b")).to_have_count(0)
    data = page.downloaded()[1]
    paragraphs, comments = tracked(data)
    assert paragraphs[0] == "他常常[-帮忙][+帮助]我。我想参观他。我去[=参观]了长城。"
    assert paragraphs[1:] == [
        lines[1].replace("是留", "是[+一名]留").replace("知到", "知[-到][+晓得]"),
        *lines[2:],
    ]
    document = docx.Document(BytesIO(data))
    assert [comment.author for comment in document.comments] == ["copygec", "Teacher"]
    assert comments[1] == "<b>Say</b> where from."
    assert set(document.element.xpath("//w:ins/@w:author")) == {"Teacher"}

    page.push(*["#undo"] * 4)
    assert (page.result(), page.states()) == ("\n".join(lines) + "\n", "o" * 11)


@only("desktop", "firefox")
def test_any_text_is_reached_and_corrected_by_keyboard_alone(page):
    page.review("😀我有一书，很高心。\n他是学生。")
    page.keys("as")
    seen = []
    for key in ["ArrowLeft"] * 9 + ["ArrowRight"] * 16:
        page.keys([key])
        seen.append(page.evaluate("getSelection().getRangeAt(0).toString()"))
    assert "".join(seen) == "高很，书本一有我😀" + "我有一本书，很高心。\n他是学生。"[:16]
    page.keys(["ArrowLeft", "ArrowLeft", "Shift+ArrowRight", "Enter"])
    expect(page.locator("#correction")).to_have_value("学生")
    page.keys(["Control+a"])
    page.keyboard.insert_text("老师")
    page.keys(["Tab", "a", "r", "Enter", "Enter"])
    assert page.copied() == "😀我有一本书，很高心。\n他是老师。\n\nRemarks:\n“老师”: ar"
    assert page.states() == "aoaa"


@only("desktop", "firefox")
def test_text_selected_by_mouse_can_be_corrected_where_the_model_found_nothing(page, tracked):
    page.review("我是学生")
    box = page.locator("#essay span").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 50, middle, steps=3)
    page.mouse.up()
    page.click("#add")
    expect(page.locator("#correction")).to_have_value("学生")
    page.amend("学生。")
    name, data = page.downloaded()
    assert (name, tracked(data)) == ("Essay.corrected.docx", (["我是学生[+。]"], []))


@only("desktop")
def test_a_correction_takes_the_place_of_only_the_edits_that_it_crosses(page):
    page.review("我不知到，我有一书，很高心。")
    page.select("我不知到，我有一书，很高心")
    page.click("#add")
    page.amend("我不知到，他有两张报，很高心")
    expect(page.marks).to_have_text(["到", "他有两张报", "心"])
    page.click("#change")
    page.amend("他有报")
    page.click("#reject")
    assert (page.result(), page.states()) == ("我不知到，我有一书，很高心。", "ooo")
    page.keys("u")
    assert page.result() == "我不知到，他有报，很高心。"


@only("desktop")
def test_enter_belongs_to_an_input_method_while_it_composes(page):
    page.review("我很高心。")
    page.keys("e")
    page.dispatch_event("#correction", "keydown", {"key": "Enter", "isComposing": True})
    expect(page.locator("#editor")).to_be_visible()
    page.keys(["Escape"])
    expect(page.locator("#editor")).to_be_hidden()
    assert page.states() == "o"


@only("desktop")
def test_any_corrections_read_as_typed_never_overlap_and_can_all_be_undone(page):
    checked, faults = page.evaluate((Path(__file__).parent / "random_steps.js").read_text("utf-8"))
    assert checked > 3000
    assert faults == []
