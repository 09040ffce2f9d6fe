"""The report that a student gets, and the summary beside it."""

import shutil
import subprocess
from pathlib import Path

import docx
import pytest

from tests.classroom.desk import page, table, texts, write

HTML = "essays", "--format", "html"


def test_a_label_has_one_number_on_the_students_page_and_in_the_summary(mark, scripted):
    mark.model = scripted(lambda text: text.replace("知到", "知道").replace("一个书", "一本书"))
    write("essays/a.txt", "我不知到。谁知到？我买了一个书。")
    mark(*HTML)
    assert texts(page("marked/a.html"), "//footer/p[1]") == ["修改 Edits 3 · 音近字 ×2 · 量词 ×1"]
    assert texts(page(), "//*[@class='essays']//*[@class='point']") == ["音近字 ×2", "量词 ×1"]


def test_hints_are_marked_and_counted_apart(mark, scripted):
    mark.model = scripted(hints=["爱好"])
    write("essays/a.txt", "他的爱好我不知到。")
    mark(*HTML)
    report = page("marked/a.html")
    assert texts(report, "//section/p/span") == ["爱好?1", "到道1"]
    assert "不确定" in texts(report, "//ul/li")[0] and texts(report, "//footer//b") == [
        "修改 Edits 1",
        "提示 Hints 1",
    ]
    assert (table()["a.txt"]["Edits"], table()["a.txt"]["Hints"]) == ("1", "1")
    mark(*HTML, "--no-hints")
    assert not page("marked/a.html").xpath("//mark") and table()["a.txt"]["Hints"] == "0"


def test_hidden_answers_are_nowhere_in_the_report_or_the_summary(mark):
    write("essays/a.txt", "我很高心。他不知到。天气很很好。")
    mark(*HTML, "--hide-answers")
    for name in "a.html", "summary.html":
        source = Path("marked", name).read_text("utf-8")
        assert not any(answer in source for answer in ("兴", "道", "u5174", "<ins", "<del"))
    assert texts(page("marked/a.html"), "//section/p//mark") == ["心", "到", "很"]
    assert all("→" in item for item in texts(page("marked/a.html"), "//li")[:2])


def test_a_line_break_in_word_is_one_in_each_page(mark):
    Path("essays").mkdir()
    document = docx.Document()
    document.add_paragraph("你好。\n我不知到。")
    document.save("essays/a.docx")
    mark(*HTML)
    assert len(page("marked/a.html").xpath("//section/p/br")) == 1
    assert not any("\v" in path.read_text("utf-8") for path in Path("marked").glob("*.html"))


def test_a_traditional_class_reads_its_own_script(mark, scripted):
    mark.model = scripted(lambda text: text.replace("一个书", "一本书"))
    write("essays/张三.txt", "我買了一個書。")
    write("essays/b.pdf", "%PDF-")
    mark(*HTML, status=2)
    for name in "张三.html", "summary.html", "exercises.html":
        shown = page(f"marked/{name}")
        assert "量詞" in shown.text_content() and shown.get("lang") == "zh-Hant"
        assert not set("词议结练") & set(shown.text_content())
    assert "無法讀取" in page().text_content() and "张三.txt" in page().text_content()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.mark.slow
def test_on_a_phone_the_essays_and_their_notes_are_one_tap_away(mark, browser, root):
    shutil.copytree(root / "scripts" / "sample" / "essays", "essays")
    document = docx.Document()
    document.add_paragraph("我不知到").add_run("了").font.hidden = True
    document.save("essays/0.docx")
    mark("essays")
    phone = browser.new_page(viewport={"width": 360, "height": 640})
    phone.goto(Path("marked/summary.html").resolve().as_uri())
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    link = phone.get_by_role("link", name="Each essay")
    assert link.bounding_box()["y"] < 200
    link.click()
    assert 0 < phone.get_by_text("1 left out").bounding_box()["y"] < 640


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("gs"), reason="needs Ghostscript on PATH")
def test_the_stroke_through_one_character_shows_on_a_grey_print(mark, browser):
    write("essays/a.txt")
    mark(*HTML)
    sheet = browser.new_page()
    sheet.goto(Path("marked/a.html").resolve().as_uri())
    # With everything else hidden, and a space for the character, any dark dot is the stroke.
    sheet.evaluate("""() => {
        document.body.style.visibility = "hidden";
        Object.assign(document.querySelector("del"), { textContent: "\u3000", style: "visibility: visible" });
    }""")
    command = ["gs", "-q", "-sDEVICE=pgmraw", "-r150", "-o", "-", "-"]
    grey = subprocess.run(command, input=sheet.pdf(), capture_output=True, check=True).stdout
    assert sum(dot < 128 for dot in grey[200:]) > 15
