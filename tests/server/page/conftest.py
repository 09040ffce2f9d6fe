"""One browser for all these tests. Each opens the page afresh, once as a desktop and once as a phone."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 640}},
    "phone": {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True},
}
# Model-written. Each {wrong|right} is an edit that the scripted corrector makes.
_FILLER = "那里的风景非常漂亮，游客也特别多，我们一边走一边聊天，不知不觉就到了中午。" * 4
_PARAGRAPHS = [
    f"😀𠮷我叫Anna，是留学生。刚来北京的时候，我不知{{到|道}}怎么坐地铁。{_FILLER}",
    f"  上个周末，我跟朋友去了长城。我们吃了{{了|}}饺子。{_FILLER}",
    f"现在我每天学{{系|习}}两个小时。我有一{{|本}}书，很有意思。{_FILLER}",
    f"老师对我们很好。下课以后他常常说：“我们去{{饭吃|吃饭}}吧。”{_FILLER}",
    f"我希望在中国工作。想到这里，我很高{{心|兴}}。{_FILLER}妈妈也很高{{心|兴}}。她知{{到|道}}我的梦想。",
]


class Page:
    """Playwright's page, and the steps that the tests share."""

    def __init__(self, page):
        self._page = page
        self.status = page.get_by_role("status")
        self.tally = page.locator("#tally")
        self.marks = page.locator(".edit")
        self.current = page.locator(".edit[aria-current]")

    def __getattr__(self, name):
        return getattr(self._page, name)

    def submit(self, text):
        self.get_by_label("Type or paste an essay").fill(text)
        self.keyboard.press("Control+Enter")

    def review(self, text):
        self.submit(text)
        expect(self.locator("#essay")).to_be_visible()

    def keys(self, keys):
        for key in keys:
            self.keyboard.press(key)

    def states(self):
        """A letter for each edit: open, accepted or rejected."""
        return "".join(self.marks.evaluate_all("marks => marks.map(mark => mark.dataset.state[0])"))

    def clipboard(self):
        return self.evaluate("navigator.clipboard.readText()")

    def copied(self):
        self.click("#copy")
        expect(self.status).to_contain_text("Copied")
        return self.clipboard()


@pytest.fixture(scope="session")
def essay():
    """The five paragraphs, with the edits of these numbers made. There are eight, counted from 0."""

    def with_edits(*accepted):
        start, *rest = "\n".join(_PARAGRAPHS).split("{")
        edits = [part.split("}") for part in rest]
        return start + "".join(
            edit.split("|")[i in accepted] + after for i, (edit, after) in enumerate(edits)
        )

    return with_edits


# Playwright's event loop bars asyncio.run while it is open, so it closes when these tests end.
@pytest.fixture(scope="package")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs Chromium on PATH; on Debian, apt install chromium")
    expect.set_options(timeout=30_000)  # Only a failure waits this long, and a busy machine may need it.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def new_tab(browser, url, screen):
    """It fails any test in which a script throws or the page asks for something from elsewhere."""
    faults = []
    clipboard = ["clipboard-read", "clipboard-write"]
    with browser.new_context(permissions=clipboard, locale="en-GB", **SCREENS[screen]) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        context.on(
            "console", lambda message: "Security Policy" in message.text and faults.append(message.text)
        )

        def open_tab(address=url):
            tab = context.new_page()
            tab.goto(address)
            return Page(tab)

        yield open_tab
    assert faults == []


@pytest.fixture
def page(new_tab):
    return new_tab()
