"""Take the picture of the page, showing what a model makes of a short essay.

python scripts/screenshot.py [--model NAME_OR_PATH] [--width PIXELS] [--language zh|en] [-o docs/page.png]

It needs the `dev` extra, Chromium on PATH and a Chinese font, such as Debian's fonts-noto-cjk.
"""

import shutil
from pathlib import Path
from threading import Thread
from typing import Any

import click
from playwright.sync_api import sync_playwright

from copygec.cli.model_options import load_corrector, model_options
from copygec.errors import as_one_line
from copygec.server.app import create_app
from copygec.server.listening import create_server, listen, url_of

# Model-written, with errors of the kinds that learners make.
_ESSAY = """\
我叫Anna，是从德国来的留学生。我学习汉语已经二年了。刚来北京的时侯，我的汉语说的不好，所以我是很紧张。
上个周末，我跟朋友一起去了长城😀。虽然那天天气很冷，我们都玩得很高心。我用iPhone 15拍了很多的照片，\
还买了一个书。我觉得学习汉语对我来说很有意思的事。我希望以后在中国工作，也希望认识更多中国朋友们。
下个月我们打算旅行上海。在北京生活的时间里，我得到了很多难的经过。\
我们应该互相明白别人的文化，才会做好关系。"""


def _photograph(chromium: str, url: str, width: int, language: str, output: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": width, "height": 560}, locale=language)
        page.goto(url)
        page.fill("#source", _ESSAY)
        page.click("#check")
        page.wait_for_selector("#essay", timeout=300_000)
        if page.locator(".edit").count() > 1:
            page.keyboard.press("a")  # So that the picture shows a decided edit as well as open ones.
        page.screenshot(path=output)


@click.command(help=__doc__)
@click.option("--width", type=click.IntRange(280, 4000), default=1100, show_default=True)
@click.option("--language", type=click.Choice(["zh", "en"]), default="en", show_default=True)
@click.option("-o", "--output", type=Path, default=Path(__file__).resolve().parents[1] / "docs" / "page.png")
@model_options
def main(width: int, language: str, output: Path, **options: Any) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        raise click.ClickException("Chromium is not on PATH")
    with as_one_line(), listen("127.0.0.1", 0) as listener:
        server = create_server(create_app(load_corrector(**options)))
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            _photograph(chromium, url_of(listener), width, language, output)
        finally:
            server.should_exit = True
            thread.join()


if __name__ == "__main__":
    main()
