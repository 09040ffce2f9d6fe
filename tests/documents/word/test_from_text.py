import shutil
import subprocess
from zipfile import ZipFile

import pytest

from copygec import explain
from copygec.documents.word import WordDocument


def test_text_becomes_paragraphs_with_tracked_changes(word, word_of_text):
    lines = ["\t <b>我不知到。", "", "\x00😀很很高心。"]
    marked = word_of_text("\n".join(lines))
    assert word.text(marked, "ins") == " <b>我不知到。\ufffd😀很很高心。"
    assert WordDocument(marked, "a.docx").texts == ["\t <b>我不知道。", "", "\ufffd😀很高兴。"]
    opened = word.opened(marked)
    assert (len(opened.paragraphs), len(opened.comments)) == (3, 3)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_finds_the_changes_and_the_comment(scripted, word_of_text, tmp_path):
    correction = scripted().correct("我不知到。")
    (tmp_path / "a.docx").write_bytes(word_of_text(correction.source))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "odt", "a.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    content = ZipFile(tmp_path / "a.odt").read("content.xml").decode()
    assert content.count("<text:insertion>") == content.count("<text:deletion>") == 1
    assert explain(correction.source, correction.edits[0]).zh in content
