import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.server.page.browsers import only

pytestmark = pytest.mark.slow

# localStorage as the page of commit eaaec11 left it, at three points.
RELEASED = json.loads((Path(__file__).parent / "released_storage.json").read_text("utf-8"))
STORED = "Object.keys(localStorage).concat(Object.keys(sessionStorage))"


@only("desktop", "firefox")
def test_a_reload_keeps_the_essay_and_the_decisions_until_they_are_cleared(page, new_tab, essay):
    page.fill("#source", essay())
    page.reload()
    expect(page.locator("#source")).to_have_value(essay())
    page.click("#check")
    expect(page.marks).to_have_count(8)
    page.keys("ara")
    page.reload()
    page.keys("u")
    assert page.states() == "aroooooo"
    other = new_tab()
    assert other.states() == "aroooooo"

    page.answering("#clear", False)
    assert page.states() == "aroooooo"
    page.answering("#clear", True)
    for tab in page, other:
        expect(tab.status).to_contain_text("Cleared")
        assert "Anna" not in tab.content()
        tab.reload()
        expect(tab.locator("#source")).to_have_value("")
        assert tab.evaluate(STORED) == []


@only("desktop")
def test_a_rejection_outlasts_rewriting(page, essay):
    page.review(essay())
    page.keys(["a", "r", "ArrowRight", "a", "ArrowRight", "ArrowRight", "r"])
    assert page.states() == "aroaooro"
    page.click("#back")
    expect(page.locator("#source")).to_have_value(essay(0, 3))
    page.reload()
    # The first rewrite moves every offset, and the second is in a rejected edit's own sentence.
    rewritten = essay(0, 3).replace("我叫Anna", "我的名字是Anna").replace("我们吃", "后来我们吃")
    page.review(rewritten)
    assert page.states() == "roooro"
    page.click("#accept-rest")
    assert page.copied() == essay(0, 2, 3, 4, 5, 7).replace("我叫Anna", "我的名字是Anna").replace(
        "我们吃", "后来我们吃"
    )


@only("phone")
def test_editing_the_text_can_be_undone_until_something_is_typed(page, essay):
    page.review(essay())
    page.keys("are")
    page.amend("会")
    page.push("#back")
    page.reload()
    page.keys("!")
    expect(page.locator("#resume")).to_be_hidden()
    page.keys(["Backspace"])
    page.push("#resume")
    assert (page.result(), page.states()) == (essay(0).replace("学系", "学会"), "araooooo")
    page.keys(["Control+z"] * 3)
    assert page.result() == essay()


@only("desktop")
def test_a_rejection_is_of_one_place_only(page):
    page.review("我很高心。\n今天下雨。\n我很高心。")
    page.keys(["ArrowRight", "r"])
    for text, states in [("你好。我很高心。\n今天下雨。\n我很高心。", "or"), ("他也高心了。", "o")]:
        page.click("#back")
        page.review(text)
        assert page.states() == states


@only("desktop")
def test_two_tabs_keep_their_own_essays_and_clearing_reaches_one_that_was_away(page, new_tab, url):
    other = new_tab()
    page.fill("#source", "第一篇")
    other.fill("#source", "第二篇")
    page.reload()
    expect(page.locator("#source")).to_have_value("第一篇")
    page.goto(f"{url}/v2/maxtextlength")
    other.answering("#clear", True)
    page.goto(url)
    expect(page.locator("#source")).to_have_value("")
    assert page.evaluate(STORED) == []


@only("desktop")
def test_a_browser_that_stores_nothing_still_reviews(new_tab, essay):
    page = new_tab()
    page.evaluate("localStorage.setItem('copygec.work', '{')")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.reload()
    page.review(essay())
    page.keys("a")
    expect(page.status).to_contain_text("a reload will lose it")
    assert page.copied() == essay(0)


@only("desktop")
def test_clearing_asks_even_in_an_empty_tab(page, new_tab):
    empty = new_tab()
    page.fill("#source", "第一篇")
    empty.answering("#clear", False)
    page.reload()
    expect(page.locator("#source")).to_have_value("第一篇")


@only("desktop")
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("今天我很高心。我去了公园。", "今天我很高心。他在家看书。"),
        ("我很高心。", "昨天是妈妈的生日。我很高心。我们一起做了饭。"),
    ],
)
def test_decisions_belong_to_their_essay(page, first, second):
    page.review(first)
    page.keys("r")
    page.click("#back")
    page.review(second)
    assert page.states() == "o"


@only("desktop")
def test_remarks_and_dismissed_hints_outlast_rewriting_or_are_named_as_lost(page, essay):
    page.review("老师常常帮忙我。" + essay())
    page.keys("ra")
    for words in "我不知道怎么", "在中国工作":
        page.select(words)
        page.click("#add")
        page.amend(remark=f"On {words}")
    page.click("#back")
    page.review("你好。" + page.input_value("#source").replace("在中国工作", "当翻译"))
    expect(page.status).to_have_text("1 remark could not be kept, since the text has changed.")
    expect(page.locator(".remarked")).to_have_text("我不知道怎么")
    assert page.states() == "raooooooo"


def restore(page, point):
    page.evaluate(
        "all => Object.entries(all).forEach((one) => localStorage.setItem(...one))", RELEASED[point]
    )
    page.reload()


@only("firefox")
def test_a_review_that_the_released_page_saved_goes_on(page):
    restore(page, "reviewing")
    expect(page.tally).to_have_text("2 open · 1 accepted · 1 rejected")
    expect(page.current).to_have_text("到")
    page.keys("uae")
    page.amend("道了")
    page.reload()
    page.check("#practice")
    expect(page.locator("#point")).to_have_text("Something to fix here")
    assert page.copied() == "😀我很高兴。我有一本书。\n他不知道了。我们去饭吃吧。"


@only("desktop")
def test_a_rejection_that_the_released_page_saved_still_holds(page):
    restore(page, "rewriting")
    page.click("#check")
    expect(page.marks).to_have_count(3)
    assert page.states() == "roo"


@only("desktop")
def test_a_word_file_that_the_released_page_saved_is_downloaded(page, word_file, tracked):
    page.evaluate(
        """([bytes, text]) => new Promise((done) => {
          const opening = indexedDB.open("copygec", 1);
          opening.onupgradeneeded = () => opening.result.createObjectStore("files").put(
            { bytes: new Uint8Array(bytes).buffer, fileName: "作文.docx", text }, "latest");
          opening.onsuccess = () => done(opening.result.close());
        })""",
        [list(word_file("我很高心。", "他不知到。")), "我很高心。\n他不知到。\n"],
    )
    restore(page, "word")
    assert tracked(page.downloaded()[1])[0] == ["我很高[-心][+兴]。", "他不知到。"]
