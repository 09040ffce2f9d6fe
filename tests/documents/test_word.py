from random import Random
from zipfile import ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from lxml import etree

from copygec import Correction
from copygec.documents.word import WordDocument
from copygec.errors import InputError
from copygec.text.alignment import align

NS = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}


def characters(path, without):
    """Each character and whether it is bold, once the changes tagged `without` are gone."""
    body = etree.fromstring(ZipFile(path).read("word/document.xml"))
    parts = body.xpath(f"(//w:t | //w:delText)[not(ancestor::w:{without})]", namespaces=NS)
    return [(c, bool(part.xpath("../w:rPr/w:b", namespaces=NS))) for part in parts for c in part.text]


def text(path, without):
    return "".join(c for c, _ in characters(path, without))


def track(document, folder, rewrite):
    document.save(folder / "in.docx")
    word = WordDocument(folder / "in.docx")
    corrections = [Correction(t, rewrite(t), tuple(align(t, rewrite(t)))) for t in word.texts]
    return word.save(corrections, folder / "out.docx")


def test_accepting_gives_the_target_and_rejecting_the_formatted_source(tmp_path):
    rng = Random(1)
    document, targets = docx.Document(), {}
    for _ in range(100):
        paragraph = document.add_paragraph()
        for _ in range(rng.randint(1, 4)):
            paragraph.add_run("".join(rng.choices("甲乙丙 ", k=rng.randint(1, 4)))).bold = (
                rng.random() < 0.5 or None
            )
        targets[paragraph.text] = "".join(rng.choices("甲乙丙丁", k=rng.randrange(8)))
    track(document, tmp_path, targets.get)
    assert characters(tmp_path / "out.docx", "ins") == characters(tmp_path / "in.docx", "ins")
    assert text(tmp_path / "out.docx", "del") == "".join(targets[p.text] for p in document.paragraphs)
    body = docx.Document(tmp_path / "out.docx").element
    ids = body.xpath("//w:ins/@w:id | //w:del/@w:id")
    assert len(set(ids)) == len(ids) > 100
    assert not body.xpath("//w:del//w:t | //w:delText[not(ancestor::w:del)]")


def test_a_fix_takes_the_formatting_it_replaces_in_tables_and_headers_too(tmp_path):
    document = docx.Document()
    paragraph = document.add_table(1, 1).cell(0, 0).paragraphs[0]
    paragraph.add_run("\t很高")
    paragraph.add_run("心").bold = True
    document.sections[0].header.paragraphs[0].text = "高心"
    assert track(document, tmp_path, lambda t: t.replace("心", "兴")) == 2
    assert characters(tmp_path / "out.docx", "del") == [("很", False), ("高", False), ("兴", True)]


def test_someone_elses_changes_are_left_alone(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("心")
    for tag, part in ("ins", "t"), ("del", "delText"):
        run = f"<w:r><w:{part}>的心</w:{part}></w:r>"
        paragraph._p.append(parse_xml(f'<w:{tag} xmlns:w="{NS["w"]}" w:id="7" w:author="A">{run}</w:{tag}>'))
    assert track(document, tmp_path, lambda t: t.replace("心", "兴")) == 1
    assert text(tmp_path / "out.docx", "del") == "兴的心"


def test_an_equation_holds_its_place_in_the_text(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("设")
    paragraph._p.append(
        parse_xml('<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math"/>')
    )
    paragraph.add_run("是函数")
    assert track(document, tmp_path, lambda t: "函数") == 0
    assert WordDocument(tmp_path / "in.docx").texts == ["设\ufffc是函数"]


def test_a_file_that_is_no_docx_is_named(tmp_path):
    (tmp_path / "a.docx").write_text("hello")
    with pytest.raises(InputError, match=r"a\.docx: not a \.docx file"):
        WordDocument(tmp_path / "a.docx")
