import pytest
from playwright.sync_api import expect

from tests.server.page.browsers import only

pytestmark = pytest.mark.slow


@only("phone", "firefox")
def test_a_check_that_hangs_can_be_cancelled(page, serve, search, essay):
    page.goto(serve())
    search.free.clear()
    page.submit(essay())
    assert search.entered.wait(30)
    expect(page.locator("#cancel")).to_be_in_viewport(ratio=1)
    page.click("#cancel")
    expect(page.status).to_have_text("Cancelled.")
    expect(page.locator("#source")).to_be_editable()
    search.free.set()
    page.click("#check")
    expect(page.marks).to_have_count(8)


@only("phone")
def test_a_proxys_own_pages_become_plain_messages(page, essay):
    # One route serves them all, since Playwright's removal of a spent route can overtake the next one.
    reply = {"content_type": "text/html", "body": "<html><h1>Bad Gateway</h1></html>"}
    page.route("**/review/text", lambda route: route.fulfill(**reply))
    for status, message in [
        (502, "The server did not answer properly (502). Try again shortly."),
        (200, "The server did not answer properly (200). Try again shortly."),
        (413, "A proxy in front of the server refuses this much data (413). Check it in parts."),
        (503, "The server is busy. Try again shortly."),
    ]:
        reply["status"] = status
        page.submit(essay())
        expect(page.status).to_have_text(message)
    page.unroute("**/review/text")  # The next test gets this same tab.
    expect(page.status).to_be_in_viewport(ratio=1)


@only("desktop")
def test_failures_are_explained_and_keep_the_text(page, essay):
    for text, message in [
        (" ", "paste an essay first"),
        ("a " * 50_000 + "😀", "100,001 characters, and the limit is 100,000"),
        ("炸", "did not answer properly (500)"),
    ]:
        page.submit(text)
        expect(page.status).to_contain_text(message)
    page.route("**/review/text", lambda route: route.abort(), times=1)
    page.submit(essay())
    expect(page.status).to_contain_text("cannot be reached")
    expect(page.locator("#source")).to_have_value(essay())
