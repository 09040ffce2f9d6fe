"""Each test opens the page afresh, on some of three screens: Chromium, Chromium as a phone, and Firefox.

Each browser starts once, and each of the three has one tab that the tests share, since tabs are slow to open.
"""

from functools import cache
from zipfile import is_zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.page.browsers import launch

_CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
_LAPTOP = {"viewport": {"width": 1280, "height": 640}}
SCREENS = {
    "desktop": ("chromium", _LAPTOP | _CLIPBOARD),
    "phone": (
        "chromium",
        {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True} | _CLIPBOARD,
    ),
    "firefox": ("firefox", _LAPTOP),
}
_FORGET = """() => {
  localStorage.clear();
  sessionStorage.clear();
  return new Promise((done) => (indexedDB.deleteDatabase("copygec").onsuccess = () => done()));
}"""
# Model-written. Each {wrong|right} is an edit that the scripted corrector makes.
_FILLER = "那里的风景非常漂亮，游客也特别多，我们一边走一边聊天，不知不觉就到了中午。" * 4
_PARAGRAPHS = [
    f"😀𠮷我叫Anna，是留学生。刚来北京的时候，我不知{{到|道}}怎么坐地铁。{_FILLER}",
    f"  上个周末，我跟朋友去了长城。我们吃了{{了|}}饺子。{_FILLER}",
    f"现在我每天学{{系|习}}两个小时。我有一{{|本}}书，很有意思。{_FILLER}",
    f"老师对我们很好。下课以后他常常说：“我们去{{饭吃|吃饭}}吧。”{_FILLER}",
    f"我希望在中国工作。想到这里，我很高{{心|兴}}。{_FILLER}妈妈也很高{{心|兴}}。她知{{到|道}}我的梦想。",
]
_SELECT = """(words) => {
  const texts = document.createTreeWalker(essay, NodeFilter.SHOW_TEXT);
  const places = [];
  for (let node; (node = texts.nextNode()); ) {
    for (let i = 0; i < node.length; i++) places.push([node, i]);
  }
  const at = essay.textContent.indexOf(words);
  const [last, i] = places[at + words.length - 1];
  getSelection().setBaseAndExtent(...places[at], last, i + 1);
}"""


class Page:
    """Playwright's page, and the steps that the tests share."""

    def __init__(self, page, screen, downloads):
        self._page, self._screen, self._downloads = page, screen, downloads
        self._has_touch = screen == "phone"
        self.status = page.get_by_role("status")
        self.tally = page.locator("#tally")
        self.marks = page.locator(".mark")
        self.current = page.locator(".mark[aria-current]")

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

    def push(self, *buttons):
        """By finger on the phone, and otherwise by mouse."""
        for button in buttons:
            (self.tap if self._has_touch else self.click)(button)

    def push_at(self, box):
        press = self.touchscreen.tap if self._has_touch else self.mouse.click
        press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def answering(self, button, is_yes):
        """Push a button, and answer the question that it must ask."""
        self.once("dialog", lambda dialog: dialog.accept() if is_yes else dialog.dismiss())
        with self.expect_event("dialog"):
            self.click(button)

    def select(self, words):
        """As dragging or a long press would, where the essay first shows them."""
        self.evaluate(_SELECT, words)

    def amend(self, correction=None, remark=None):
        """Fill in the open editor, and save."""
        for field, text in ("#correction", correction), ("#remark", remark):
            if text is not None:
                self.fill(field, text)
        self.push("#save")

    def result(self):
        return self.text_content("#essay")

    def downloaded(self):
        if self._screen == "firefox":
            return self._saved_by_firefox()
        with self.expect_download() as download:
            self.push("#download")
        return download.value.suggested_filename, download.value.path().read_bytes()

    def _saved_by_firefox(self):
        """Playwright hears nothing of a download that a link starts in Firefox, so the folder is watched."""
        self.push("#download")
        for _ in range(600):
            for path in filter(is_zipfile, self._downloads.glob("*.docx")):
                data = path.read_bytes()
                path.unlink()
                return path.name, data
            self.wait_for_timeout(50)
        pytest.fail("Firefox saved no Word file")

    def states(self):
        """A letter for each mark: open, accepted or rejected."""
        return "".join(self.marks.evaluate_all("marks => marks.map(mark => mark.dataset.state[0])"))

    def clipboard(self):
        return self.evaluate("navigator.clipboard.readText()")

    def copied(self):
        self.push("#copy")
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


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


# Playwright's event loop bars asyncio.run while it is open, so it closes when these tests end.
@pytest.fixture(scope="package")
def shared_tab(downloads):
    """Gives a screen's tab, and the list in which its context notes what must never happen."""
    expect.set_options(timeout=30_000)  # Only a failure waits this long, and a busy machine may need it.
    with sync_playwright() as playwright:
        browser = cache(lambda name: launch(playwright, name, downloads))

        @cache
        def tab_of(screen):
            name, options = SCREENS[screen]
            context, faults = browser(name).new_context(locale="en-GB", **options), []
            context.on("weberror", lambda error: faults.append(error.error))
            context.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
            context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
            return context.new_page(), faults

        yield tab_of


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def page(shared_tab, screen, url, downloads):
    """It fails any test in which a script throws or the page asks for something from elsewhere."""
    tab, faults = shared_tab(screen)
    faults.clear()
    tab.goto(url)
    yield Page(tab, screen, downloads)
    for other in tab.context.pages[1:]:
        other.close()
    tab.evaluate(_FORGET)
    if tab.viewport_size != (usual := SCREENS[screen][1]["viewport"]):
        tab.set_viewport_size(usual)
    assert faults == []


@pytest.fixture
def new_tab(page, screen, url, downloads):
    """Opens another tab, which a test may spoil, since it is then closed."""

    def open_tab():
        tab = page.context.new_page()
        tab.goto(url)
        return Page(tab, screen, downloads)

    return open_tab


@pytest.fixture
def choose(page, screen, tmp_path):
    """Pushes a button that asks for a file, and gives it one."""

    def choose(button, name, data):
        (tmp_path / name).write_bytes(data)
        if screen == "firefox":  # Playwright leaves its file dialog open, and may not hear of the next.
            expect(page.locator(button)).to_be_visible()
            page.set_input_files("#file", tmp_path / name)
        else:
            with page.expect_file_chooser() as chooser:
                page.click(button)
            chooser.value.set_files(tmp_path / name)

    return choose
