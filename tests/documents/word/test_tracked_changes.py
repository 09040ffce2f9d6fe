from io import BytesIO
from random import Random
from zipfile import ZipFile

import docx

from copygec.documents.word import WordDocument
from copygec.text.edits import apply_edits, make_edit


def characters(word, data, without):
    """Each character and whether it is bold, once the changes tagged `without` are gone."""
    parts = word.find(data, f"(//w:t | //w:delText)[not(ancestor::w:{without})]")
    return [(c, part.getparent().find("{*}rPr/{*}b") is not None) for part in parts for c in part.text]


def random_edits(rng, text):
    """Edits that often touch one another."""
    cuts = sorted(rng.choices(range(len(text) + 1), k=2 * rng.randrange(4)))
    spans = zip(cuts[::2], cuts[1::2], strict=True)
    return [make_edit(text, a, b, "".join(rng.choices("丁戊己", k=rng.randint(a == b, 2)))) for a, b in spans]


def test_accepting_gives_the_target_and_rejecting_the_formatted_source(word):
    rng = Random(1)
    built = docx.Document()
    for _ in range(300):
        paragraph = built.add_paragraph()
        for _ in range(rng.randint(1, 4)):
            run = paragraph.add_run("".join(rng.choices("甲乙丙 ", k=rng.randint(1, 4))))
            run.bold = rng.random() < 0.5 or None
    document = WordDocument(source := word.saved(built), "a.docx")
    edits = [random_edits(rng, text) for text in document.texts]
    marked = word.tracked(document, edits)
    assert characters(word, marked, "ins") == characters(word, source, "ins")
    assert word.text(marked, "del") == "".join(map(apply_edits, document.texts, edits))
    ids = word.find(marked, "//w:ins/@w:id | //w:del/@w:id | //w:commentReference/@w:id")
    assert len(set(ids)) == len(ids) > 300
    assert not word.find(marked, "//w:del//w:t | //w:delText[not(ancestor::w:del)] | //w:del//w:ins")
    assert len(word.opened(marked).comments) == sum(map(len, edits))


def test_a_fix_takes_the_formatting_it_replaces_in_tables_and_headers_too(word):
    built = docx.Document()
    paragraph = built.add_table(1, 1).cell(0, 0).paragraphs[0]
    paragraph.add_run("\t不知")
    paragraph.add_run("到").bold = True
    built.sections[0].header.paragraphs[0].text = "知到"
    marked = word.marked(word.saved(built))
    assert characters(word, marked, "del") == [("不", False), ("知", False), ("道", True)]
    assert word.find(marked, "//w:ins//w:t/text()", "word/header1.xml") == ["道"]


def test_an_insertion_after_a_tab_goes_before_the_next_character(word):
    marked = word.marked(word.of_xml("<w:p><w:r><w:tab/><w:t>很好</w:t></w:r></w:p>"), lambda _: "\t我很好")
    order = [element.text or "tab" for element in word.find(marked, "//w:r/w:tab | //w:t")]
    assert order == ["tab", "我", "很好"]


def test_only_the_parts_that_change_are_rewritten(word):
    built = docx.Document()
    built.add_paragraph("我不知到。")
    source = word.saved(built)
    before, after = ZipFile(BytesIO(source)), ZipFile(BytesIO(word.marked(source)))
    changed = {name for name in before.namelist() if before.read(name) != after.read(name)}
    assert changed == {"word/document.xml", "word/_rels/document.xml.rels", "[Content_Types].xml"}
    assert word.marked(source, lambda text: text) == source


def test_each_copy_holds_only_its_own_edits(word):
    document = WordDocument(word.of_xml("<w:p><w:r><w:t>甲乙</w:t></w:r></w:p>"), "a.docx")
    copies = [word.tracked(document, [[make_edit("甲乙", at, at + 1, "丙")]]) for at in (0, 1)]
    assert [word.text(copy, "del") for copy in copies] == ["丙乙", "甲丙"]


def test_every_piece_of_a_run_keeps_its_change_of_formatting(word):
    revision = '<w:rPrChange w:id="1" w:author="安娜"><w:rPr/></w:rPrChange>'
    marked = word.marked(
        word.of_xml(f"<w:p><w:r><w:rPr><w:b/>{revision}</w:rPr><w:t>不知到。</w:t></w:r></w:p>")
    )
    assert word.find(marked, "//w:r[w:rPr/w:rPrChange/@w:author='安娜']/*/text()") == ["不知", "到", "。"]
    ids = word.find(marked, "//w:rPrChange/@w:id | //w:ins/@w:id | //w:del/@w:id")
    assert len(set(ids)) == len(ids) == 5
