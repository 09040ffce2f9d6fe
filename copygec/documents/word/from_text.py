"""A new Word file that holds plain text, with its edits as tracked changes."""

import re
from collections.abc import Iterable, Sequence

from lxml import etree

from copygec.documents.correcting import Line
from copygec.documents.document import USUAL_SHOWING, Showing
from copygec.documents.word.document import WordDocument
from copygec.documents.word.marks import marks_of
from copygec.documents.word.markup import WORD_NAMESPACE, Element, W, set_text
from copygec.documents.word.package import Package
from copygec.text.script import traditional_lead

_MAIN = "word/document.xml"
_A4 = {f"{W}w": "11906", f"{W}h": "16838"}  # In twentieths of a point.
_BREAK = re.compile("([\t\n\r\v\f])")
# XML can't hold these. Each gives way to one character, so that the edits' offsets stay true.
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_STYLES = """<w:styles xmlns:w="{namespace}"><w:docDefaults>
<w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="{font}" w:hint="eastAsia"/>
<w:sz w:val="24"/><w:lang w:eastAsia="{language}"/>
</w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="120" w:line="360" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults></w:styles>"""
# Without this, Word opens the file in its compatibility mode.
_SETTINGS = f"""<w:settings xmlns:w="{WORD_NAMESPACE}"><w:compat>
<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>
</w:compat></w:settings>"""


def word_from_lines(lines: Iterable[Line], name: str, showing: Showing = USUAL_SHOWING) -> bytes:
    """A paragraph for each line, with its edits and hints marked."""
    lines = list(lines)
    return new_document([line.correction.source for line in lines], name).marked(marks_of(lines, showing))


def new_document(paragraphs: Sequence[str], name: str) -> WordDocument:
    return WordDocument(_holding(paragraphs), name)


def _holding(texts: Sequence[str]) -> bytes:
    root = etree.Element(f"{W}document", nsmap={"w": WORD_NAMESPACE})
    body = etree.SubElement(root, f"{W}body")
    for text in texts:
        _fill(etree.SubElement(etree.SubElement(body, f"{W}p"), f"{W}r"), text)
    etree.SubElement(etree.SubElement(body, f"{W}sectPr"), f"{W}pgSz", _A4)
    font, language = ("PMingLiU", "zh-TW") if traditional_lead("".join(texts)) > 0 else ("SimSun", "zh-CN")
    styles = _STYLES.format(namespace=WORD_NAMESPACE, font=font, language=language)
    package = Package.empty()
    package.add(_MAIN, root, "", "officeDocument", "document.main")
    package.add("word/styles.xml", etree.fromstring(styles), _MAIN, "styles")
    package.add("word/settings.xml", etree.fromstring(_SETTINGS), _MAIN, "settings")
    return package.to_bytes()


def _fill(run: Element, text: str) -> None:
    for piece in filter(None, _BREAK.split(_NOT_XML.sub("\ufffd", text))):
        if _BREAK.fullmatch(piece):
            etree.SubElement(run, f"{W}tab" if piece == "\t" else f"{W}br")
        else:
            set_text(etree.SubElement(run, f"{W}t"), piece)
