import pytest
from playwright.sync_api import expect

from copygec import explain
from copygec.grammar.table import POINTS
from tests.server.page.browsers import only

pytestmark = pytest.mark.slow


@only("desktop", "firefox")
def test_edits_are_marked_in_place_and_decided_by_mouse(page, essay):
    page.fill("#source", essay())
    page.click("#check")
    expect(page.marks.locator("del")).to_have_text(["到", "了", "系", "", "饭吃", "心", "心", "到"])
    shown = page.marks.locator("ins").evaluate_all(
        "all => all.map(one => one.offsetWidth && one.dataset.text)"
    )
    assert shown == ["道", 0, "习", "本", "吃饭", "兴", "兴", "道"]
    page.marks.nth(2).click()
    page.click("#reject")
    page.click("#accept")
    assert page.copied() == essay(3)
    page.click("#accept-rest")
    assert page.copied() == essay(0, 1, 3, 4, 5, 6, 7)


@only("desktop", "firefox")
def test_edits_are_decided_by_keyboard(page, essay):
    page.review(essay())
    page.keys(["a", "r", "r", "u", "Enter", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight", "A", "r"])
    assert page.states() == "aaaroooo"
    expect(page.tally).to_have_text("4 open · 3 accepted · 1 rejected")


@only("phone")
def test_the_reason_is_given_in_the_chosen_language(page, essay, corrector):
    reason = explain(essay(), corrector.correct(essay()).edits[0])
    page.review(essay())
    expect(page.locator("#reason")).to_have_text(reason.en)
    page.get_by_role("button", name="中文").click()
    page.reload()
    expect(page.locator("#reason")).to_have_text(reason.zh)
    expect(page.locator("#reason")).to_be_in_viewport(ratio=1)
    expect(page.locator("#point")).to_have_text(POINTS[reason.point].zh)
    expect(page.tally).to_have_text("待定 8 · 已接受 0 · 已拒绝 0")


@only("phone", "firefox")
def test_the_result_and_the_tally_are_in_view(page, essay):
    page.review(essay(*range(8)))
    expect(page.status).to_contain_text("No errors were found")
    expect(page.status).to_be_in_viewport(ratio=1)
    page.click("#back")
    page.review(essay())
    for _ in range(8):
        for part in page.tally, page.current:
            expect(part).to_be_in_viewport(ratio=0.99)
        page.keys("a")


@only("desktop")
def test_enter_on_reject_goes_on_rejecting(page, essay):
    page.review(essay())
    page.keys(["Tab", "Tab"])
    expect(page.locator("#reject")).to_be_focused()
    page.keys(["Enter"] * 3)
    assert page.states() == "rrrooooo"


@only("desktop", "phone")
def test_the_bar_stays_put_through_the_last_paragraph(page, essay):
    page.review(essay())
    box = page.locator("#reject").bounding_box()
    for presses in range(1, 11):
        page.push_at(box)
        expect(page.tally).to_contain_text(f"0 accepted · {min(presses, 8)} rejected")
        assert page.locator("#reject").bounding_box() == box


@only("firefox")
def test_tabbing_to_accept_keeps_the_edit_in_view(page, essay):
    page.review("\n".join([essay()] * 4))
    page.marks.nth(12).click()
    box = page.current.bounding_box()
    page.keys(["Tab"])
    expect(page.locator("#accept")).to_be_focused()
    assert page.current.bounding_box() == box
    page.keys(["Enter"] * 4)
    expect(page.current).to_be_in_viewport(ratio=0.99)


@only("desktop", "firefox")
def test_copying_by_hand_gives_the_result_as_plain_text(page, essay):
    page.review(essay())
    page.keys("arara")
    page.keys(["Control+a", "Control+c"])
    assert page.clipboard() == essay(0, 2, 4)
    assert page.evaluate("navigator.clipboard.read().then(([item]) => item.types)") == ["text/plain"]
    page.select("我叫Anna，是留学生。刚来北京的时候，我不知道怎么")
    page.keys(["Control+c"])
    assert page.clipboard() == "我叫Anna，是留学生。刚来北京的时候，我不知道怎么"


@only("phone", "firefox")
def test_the_review_goes_on_after_copying_without_the_clipboard_interface(page, essay):
    page.review(essay())
    page.keys("a")
    page.evaluate("navigator.clipboard.writeText = undefined")
    assert page.copied() == essay(0)
    page.keys("r")
    page.evaluate("document.execCommand = () => false")
    page.click("#copy")
    expect(page.status).to_contain_text("Copy it by hand")
    assert page.evaluate("getSelection().toString()") == essay(0)
    page.keys("a")
    assert page.states() == "araooooo"


@only("phone")
def test_html_stays_text_and_nothing_overflows(page):
    text = "<script>alert(1)</script><img src=x>&amp;我很高心。\nhttps://a.test/" + "a" * 200
    page.review(text)
    page.keys("a")
    expect(page.locator("main script, main img")).to_have_count(0)
    assert page.copied() == text.replace("心", "兴")
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@only("desktop")
def test_a_printout_has_the_whole_essay_and_the_reasons_not_rejected(page, essay, request):
    page.review(essay())
    page.keys("ar")
    page.emulate_media(media="print")
    request.addfinalizer(lambda: page.emulate_media(media="screen"))
    assert page.evaluate("essay.scrollHeight <= essay.clientHeight")
    expect(page.locator("#list .reason:visible")).to_have_count(7)
    expect(page.locator("button:visible")).to_have_count(0)


@only("phone", "firefox")
def test_nothing_is_decided_by_a_second_press_on_check(page, essay):
    page.fill("#source", essay())
    box = page.locator("#check").bounding_box()
    page.push_at(box)
    expect(page.marks).to_have_count(8)
    page.push_at(box)
    page.click("#back")
    page.press("#check", "Enter")
    expect(page.marks).to_have_count(8)
    page.keys(["Enter", "Control+Enter"])
    assert page.states() == "oooooooo"


@only("desktop", "firefox")
def test_space_scrolls_and_a_held_key_decides_once(page, essay):
    page.review("\n".join([essay()] * 2))
    page.keys(["ArrowRight", "Space"])
    page.wait_for_function("() => essay.scrollTop > 200")
    for _ in range(3):
        page.keyboard.down("a")
    page.keyboard.up("a")
    assert page.states() == "oa" + "o" * 14


@only("desktop", "firefox")
def test_the_current_edit_can_be_read_in_a_small_window(page, essay):
    page.review(essay())
    for width, height in (667, 331), (640, 320), (320, 480), (320, 256):
        page.set_viewport_size({"width": width, "height": height})
        page.keys("a")
        assert page.locator("#essay").bounding_box()["height"] >= 3 * 36  # Three lines.
        expect(page.current).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for part in ("#reason", "#accept", "#next") if height > 300 else ():
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_editing_the_text_starts_at_the_current_edit(page, essay):
    page.review("\n".join([essay()] * 6))
    page.keys("aaaa")
    page.marks.nth(22).click()
    page.push("#back")
    page.keyboard.insert_text("|")
    before, after = page.input_value("#source").split("|")
    assert (before.count("Anna"), before[-5:], after[:2]) == (3, "妈妈也很高", "心。")
    depth = page.evaluate("(source.scrollTop + source.clientHeight / 2) / source.scrollHeight")
    assert depth == pytest.approx(0.5, abs=0.1)


@only("desktop")
def test_a_text_with_kana_is_checked(page):
    page.review("我的名字是さくら。")
    expect(page.status).to_contain_text("No errors were found")
    page.click("#back")
    page.review("我是さくらももこ，很高心。")
    expect(page.marks).to_have_text(["心"])
    page.click("#back")
    page.review("Plain English.")
    expect(page.status).to_have_text("No Chinese text was found.")


@only("desktop")
def test_a_traditional_essay_has_a_traditional_page(page):
    page.click("#language")
    page.fill("#source", "我們學校有一書。")
    page.click("#check")
    expect(page.locator("#point")).to_have_text("缺少量詞")
    expect(page.tally).to_have_text("待定 1 · 已接受 0 · 已拒絕 0")
    page.click("#back")
    expect(page.locator("#check span")).to_have_text("检查")
