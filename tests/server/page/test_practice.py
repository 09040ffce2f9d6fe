import re
from io import BytesIO

import docx
import pytest
from playwright.sync_api import expect

from copygec.grammar.practice import Answers, clue
from tests.server.page.browsers import only

pytestmark = pytest.mark.slow


def attempt(page, text):
    page.fill("#attempt", text)
    page.push("#compare")


@only("desktop")
def test_the_fix_is_nowhere_in_the_page_or_the_download(page, corrector, tracked):
    text = "我很高心。我有一书。"
    page.check("#practice")
    page.review(text)
    page.keys(["a", "r", "e", "t"])
    assert page.states() == "oo"
    edits = corrector.correct(text).edits
    clues = [clue(text, edit, "en", answers=Answers(edits)) for edit in edits]
    expect(page.locator("#point")).to_have_text(clues[0].title)
    expect(page.locator("#example")).to_contain_text(f"✕ {clues[0].wrong} ✓ {clues[0].right}")
    page.keys(["Escape", "ArrowRight"])
    page.reload()
    assert not re.search("兴|本", page.locator("main").inner_html())
    expect(page.locator("#accept-rest")).to_be_hidden()
    assert tracked(page.downloaded()[1]) == (["我很高[=心]。我有[=一书]。"], [one.text for one in clues])


@only("phone", "firefox")
def test_a_learner_tries_is_told_and_then_sees_ours(page, essay):
    page.push("#practice")
    page.review(essay())
    page.push("#try")
    expect(page.locator("#exercise-clause")).to_have_text("刚来北京的时候，我不知到怎么坐地铁。")
    expect(page.locator("#attempt")).to_have_value("我不知到怎么坐地铁。")
    page.push("#compare")
    expect(page.locator("#verdict")).to_contain_text("haven't changed")
    attempt(page, "我不知倒怎么坐地铁。")
    expect(page.locator("#verdict")).to_contain_text("differs from ours")
    attempt(page, "我不知道怎么坐地铁。")
    expect(page.status).to_have_text("That matches ours!")
    expect(page.locator("#reason")).to_contain_text("知道")

    page.push("#next", "#try")
    attempt(page, "我们吃过饺子。")
    page.push("#keep-mine", "#next", "#try")
    attempt(page, "现在我每天学西两个小时。")
    page.push("#give-up")
    expect(page.locator("#reason")).to_contain_text("习")
    page.push("#accept")
    page.reload()
    expect(page.locator("#try")).to_be_visible()
    assert page.copied() == essay(0, 2).replace("吃了了", "吃过")
    changes = docx.Document(BytesIO(page.downloaded()[1])).element
    assert changes.xpath("//w:ins/@w:author") == ["copygec", "Student", "copygec"]


@only("desktop")
def test_a_fix_matches_however_it_is_typed_and_with_its_neighbours(page):
    page.check("#practice")
    page.review("我不知到他吃了了饭很高心。")
    page.keys(["ArrowRight", "t"])
    attempt(page, "我不知道他吃了了饭很高心。")
    expect(page.locator("#verdict")).to_contain_text("differs from ours")
    attempt(page, "我不知到他吃了饭很高兴。 ")
    assert page.states() == "oaa"
