import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_the_report_keeps_text_as_text_and_loads_nothing(files, write, run, tmp_path):
    markup = "<script>alert(1)</script>$style"
    hypothesis = write("<img src=x>", f"{markup} 我 很 高兴 。\n他 学习 努力 了 了 。\n")
    run("score", "--html", tmp_path / "page.html", hypothesis, files[2])
    page = Page(tmp_path / "page.html")
    assert markup in page.text
    assert "<img src=x>" in page.text
    assert [tag for tag, _ in page.tags].count("script") == 1
    assert not any({"src", "href"} & attributes.keys() for _, attributes in page.tags)
    edits = [(found["data-type"], found["data-verdict"]) for tag, found in page.tags if tag == "li"]
    assert edits == [("M", "spurious"), ("S", "matched"), ("W", "missed"), ("R", "missed")]


@pytest.mark.slow
def test_long_paths_leave_the_numbers_in_sight(files, write, run, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH; on Debian, apt install chromium")
    systems = [
        write(f"{'checkpoint_of_a_long_experiment_' * 6}{n}", "我很高兴。\n他努力学习了。\n") for n in "12"
    ]
    run("score", "--metric", "sentences", "--html", tmp_path / "page.html", *systems, files[2])
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 1024, "height": 768})
        page.goto((tmp_path / "page.html").as_uri())
        edges = page.locator("td.number").evaluate_all("all => all.map(e => e.getBoundingClientRect().right)")
        assert edges and max(edges) <= 1024
        assert page.locator("body > dl dd").all_inner_texts() == systems
