import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

ESSAY = "😀𠮷我吃了了饭。我有一书。\n\n  我很高心。我们去饭吃吧。"
CORRECTED = "😀𠮷我吃了饭。我有一本书。\n\n  我很高兴。我们去吃饭吧。"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs Chromium on PATH; on Debian, apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, url):
    """It fails any test in which a script throws or the page asks for something from elsewhere."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.goto(url)
        yield page
        assert faults == []


def submit(page, text):
    page.get_by_label("Paste an essay").fill(text)
    page.keyboard.press("Control+Enter")


def review(page, text):
    submit(page, text)
    expect(page.locator("#essay")).to_be_visible()


def copied(page):
    page.click("#copy")
    expect(page.get_by_role("status")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_edits_are_marked_in_place_and_decided_by_mouse(page):
    page.fill("#source", ESSAY)
    page.click("#check")
    marks = page.locator(".edit")
    expect(marks.locator("del")).to_have_text(["了", "", "心", "饭吃"])
    expect(marks.locator("ins")).to_have_text(["", "本", "兴", "吃饭"])
    badges = marks.evaluate_all("marks => marks.map(mark => getComputedStyle(mark, '::after').content)")
    assert badges == ['"R"', '"M"', '"S"', '"W"']
    assert copied(page) == ESSAY
    marks.nth(2).click()
    expect(page.locator("#current")).to_contain_text("用词 Selection：心 → 兴")
    page.click("#reject")
    page.click("#accept")
    assert copied(page) == ESSAY.replace("饭吃", "吃饭")
    page.click("#accept-rest")
    assert copied(page) == page.inner_text("#essay") == CORRECTED.replace("兴", "心")


def test_edits_are_decided_by_keyboard(page):
    review(page, ESSAY)
    for key in "a", "r", "r", "u", "Enter", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight", "A":
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("1 open, 3 accepted, 0 rejected")
    page.keyboard.press("r")
    assert copied(page) == CORRECTED.replace("吃饭", "饭吃")


def test_the_result_can_be_edited_and_checked_again(page):
    review(page, ESSAY)
    page.click("#accept-rest")
    page.click("#back")
    page.keyboard.type("aru")
    expect(page.locator("#source")).to_have_value(CORRECTED + "aru")
    page.click("#check")
    expect(page.get_by_role("status")).to_have_text("没有发现错误。 No errors were found.")


def test_html_stays_text(page):
    text = "<script>alert(1)</script><img src=x>&amp;我很高心。"
    review(page, text)
    page.keyboard.press("a")
    expect(page.locator("main script, main img")).to_have_count(0)
    assert copied(page) == page.inner_text("#essay") == text.replace("心", "兴")


def test_copying_works_where_the_clipboard_interface_is_withheld(page):
    review(page, ESSAY)
    page.click("#accept-rest")
    page.evaluate("navigator.clipboard.writeText = undefined")
    assert copied(page) == CORRECTED


def test_failures_are_explained_and_keep_the_text(page):
    status = page.get_by_role("status")
    for text, message in [(" ", "Paste an essay first"), ("a" * 100_001, "too long"), ("炸", "check failed")]:
        submit(page, text)
        expect(status).to_contain_text(message)
    page.context.set_offline(True)
    submit(page, ESSAY)
    expect(status).to_contain_text("cannot be reached")
    expect(page.locator("#source")).to_have_value(ESSAY)


def test_on_a_phone_nothing_overflows_and_the_buttons_stay_in_reach(page):
    page.set_viewport_size({"width": 320, "height": 568})
    review(page, "https://a.test/" + "a" * 200 + "\n" + ESSAY * 20)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for _ in range(20):
        page.keyboard.press("a")
    mark, bar = page.locator("[aria-current]").bounding_box(), page.locator("#decision").bounding_box()
    assert 0 < mark["y"] < bar["y"] - mark["height"]
    expect(page.locator("#reject")).to_be_in_viewport(ratio=1)
