from random import Random

import pytest

from copygec.documents.word import WordDocument, package, reading
from copygec.errors import InputError

BODY = "<w:p><w:r><w:t>我不知到。</w:t></w:r></w:p>"


def test_names_with_backslashes_are_read_and_mended(word):
    assert word.text(word.marked(word.of_xml(BODY, "word\\document.xml")), "del") == "我不知道。"


def test_the_main_part_may_have_any_name(word):
    relations = '<Relationships><Relationship Type="x/officeDocument" Target="/word/b.xml"/></Relationships>'
    source = word.of_xml(BODY, "word/b.xml", **{"_rels/.rels": relations})
    assert word.find(word.marked(source), "//w:ins//w:t/text()", "word/b.xml") == ["道"]


@pytest.mark.parametrize(
    ("module", "limit", "words"),
    [
        (package, "MOST_UNPACKED_BYTES", "unpacks to more than"),
        (package, "MOST_XML_BYTES", "MB of text and formatting"),
        (package, "MOST_XML_NODES", "more than 50 XML elements"),
        (reading, "MOST_CHARACTERS", "more than 50 characters"),
        (reading, "MOST_PARAGRAPHS", "more than 50 paragraphs"),
    ],
)
def test_a_file_past_a_limit_is_refused(word, monkeypatch, module, limit, words):
    monkeypatch.setattr(module, limit, 50)
    with pytest.raises(InputError, match=rf"a\.docx: .*{words}"):
        WordDocument(word.of_xml(BODY * 51), "a.docx")


def test_deep_nesting_is_read_or_refused(word):
    def nested(depth):
        return word.of_xml("<w:p>" * depth + "</w:p>" * depth)

    assert len(WordDocument(nested(250), "a.docx").texts) == 250
    with pytest.raises(InputError):
        WordDocument(nested(5000), "a.docx")


def test_damage_anywhere_gives_a_result_or_a_message(word):
    rng, source = Random(2), word.of_xml(BODY, picture="x" * 100)
    refused = 0
    for _ in range(400):
        damaged = bytearray(source)
        damaged[rng.randrange(len(source))] = rng.randrange(256)
        try:
            word.marked(bytes(damaged))
        except InputError as error:
            refused += str(error).startswith("essay.docx: ")
    assert refused > 200


def test_a_file_that_is_no_docx_is_named():
    with pytest.raises(InputError, match=r"a\.docx: not a \.docx file"):
        WordDocument(b"hello", "a.docx")
