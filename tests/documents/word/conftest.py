from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from lxml import etree

from copygec import Correction
from copygec.documents.document import Showing
from copygec.documents.word import WordDocument
from copygec.text.alignment import align
from copygec.text.edits import apply_edits

NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
}


class Word:
    """Builds Word files, marks them, and looks inside without the code under test."""

    @staticmethod
    def of_xml(body, name="word/document.xml", **others):
        declared = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
        with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(name, f"<w:document {declared}><w:body>{body}</w:body></w:document>")
            for other, data in others.items():
                archive.writestr(other, data)
        return buffer.getvalue()

    @staticmethod
    def with_footnote(text):
        """A file whose one paragraph has `text` as its footnote."""
        built = docx.Document()
        declared = f'xmlns:w="{NAMESPACES["w"]}"'
        built.add_paragraph("正文").add_run()._r.append(
            parse_xml(f'<w:footnoteReference {declared} w:id="2"/>')
        )
        note = f'<w:footnote w:id="2"><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:footnote>'
        data = f"<w:footnotes {declared}>{note}</w:footnotes>".encode()
        part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, data, built.part.package)
        built.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
        return Word.saved(built)

    @staticmethod
    def saved(document):
        document.save(buffer := BytesIO())
        return buffer.getvalue()

    @staticmethod
    def opened(data):
        return docx.Document(BytesIO(data))

    @staticmethod
    def marked(data, rewrite=lambda text: text.replace("知到", "知道"), language="zh"):
        document = WordDocument(data, "essay.docx")
        return Word.tracked(document, [align(text, rewrite(text)) for text in document.texts], language)

    @staticmethod
    def tracked(document, edits, language="zh"):
        both = zip(document.texts, edits, strict=True)
        return document.to_bytes(
            [Correction(x, apply_edits(x, some), some) for x, some in both], Showing(language)
        )

    @staticmethod
    def find(data, path, part="word/document.xml"):
        return etree.fromstring(ZipFile(BytesIO(data)).read(part)).xpath(path, namespaces=NAMESPACES)

    def text(self, data, without):
        """The text, once the changes tagged `without` are gone."""
        return "".join(self.find(data, f"(//w:t | //w:delText)[not(ancestor::w:{without})]/text()"))


@pytest.fixture
def word():
    return Word()
