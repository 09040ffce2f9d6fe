import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

STORED = "Object.keys(localStorage).concat(Object.keys(sessionStorage))"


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

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#clear")
    assert page.states() == "aroooooo"
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#clear")
    for tab in page, other:
        expect(tab.status).to_contain_text("Cleared")
        assert "Anna" not in tab.content()
        tab.reload()
        expect(tab.locator("#source")).to_have_value("")
        assert tab.evaluate(STORED) == []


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


@pytest.mark.parametrize("screen", ["desktop"])
def test_a_rejection_is_of_one_place_only(page):
    page.review("我很高心。\n今天下雨。\n我很高心。")
    page.keys(["ArrowRight", "r"])
    for text, states in [("你好。我很高心。\n今天下雨。\n我很高心。", "or"), ("他也高心了。", "o")]:
        page.click("#back")
        page.review(text)
        assert page.states() == states


@pytest.mark.parametrize("screen", ["desktop"])
def test_two_tabs_keep_their_own_essays_and_clearing_reaches_one_that_was_away(page, new_tab, url):
    other = new_tab()
    page.fill("#source", "第一篇")
    other.fill("#source", "第二篇")
    page.reload()
    expect(page.locator("#source")).to_have_value("第一篇")
    page.goto(f"{url}/v2/languages")
    other.once("dialog", lambda dialog: dialog.accept())
    other.click("#clear")
    page.goto(url)
    expect(page.locator("#source")).to_have_value("")
    assert page.evaluate(STORED) == []


@pytest.mark.parametrize("screen", ["desktop"])
def test_a_browser_that_stores_nothing_still_reviews(page, essay):
    page.evaluate("localStorage.setItem('copygec.work', '{')")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.reload()
    page.review(essay())
    page.keys("a")
    expect(page.status).to_contain_text("a reload will lose it")
    assert page.copied() == essay(0)
