"""Take the picture in the guides for teachers: the summary of what a model makes of the sample essays.

python scripts/summary_picture.py [--model NAME_OR_PATH] [-o docs/summary.png]

It needs the `dev` extra, Chromium on PATH and a Chinese font, such as Debian's fonts-noto-cjk.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

_ROOT = Path(__file__).resolve().parents[1]
_WIDTH = 920


@click.command(help=__doc__)
@click.option("--model", default="base", show_default=True)
@click.option("-o", "--output", type=Path, default=_ROOT / "docs" / "summary.png")
def main(model: str, output: Path) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        raise click.ClickException("Chromium is not on PATH")
    with tempfile.TemporaryDirectory() as marked, sync_playwright() as playwright:
        options = ["--output-dir", marked, "--format", "docx", "--model", model]
        essays = str(_ROOT / "scripts" / "sample" / "essays")
        subprocess.run([sys.executable, "-m", "copygec", "correct", essays, *options], check=True)
        page = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        ).new_page(viewport={"width": _WIDTH, "height": 900})
        page.goto(Path(marked, "summary.html").as_uri())
        # The guide is one page, so the picture stops after the first row of examples.
        box = page.locator(".examples section").first.bounding_box()
        clip = {"x": 0, "y": 0, "width": _WIDTH, "height": box["y"] + box["height"] + 12}
        page.screenshot(path=output, full_page=True, clip=clip)


if __name__ == "__main__":
    main()
