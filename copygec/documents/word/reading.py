"""Finding a Word file's paragraphs: the text that a reader sees, and which of it is the author's to edit."""

import re
from dataclasses import dataclass, field, replace

from copygec.documents.word.fields import TYPED, Fields, name_of
from copygec.documents.word.markup import Element, W, switch, value
from copygec.documents.word.package import Package
from copygec.documents.word.paragraph import Paragraph, Stretch
from copygec.errors import InputError, Message

MOST_PARAGRAPHS = 200_000
MOST_CHARACTERS = 5_000_000

_OBJECT = "\ufffc"
_MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/"
_EQUATION = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\v", f"{W}cr": "\v", f"{W}noBreakHyphen": "-"}
_PICTURES = {f"{W}drawing", f"{W}object", f"{W}pict"}
# Formatting, deleted text, and the pinyin above a character.
_SKIPPED = {W + tag for tag in ("pPr", "rPr", "sdtPr", "tblPr", "tcPr", "sectPr", "del", "moveFrom", "rt")}
# Someone's pending change can't hold ours, and a ruby's base must stay under its pinyin.
_READ_ONLY = {f"{W}ins", f"{W}moveTo", f"{W}ruby"}
# A content control with one of these shows a prompt, a choice or a copy of data that is kept elsewhere, or
# holds plain text, in which LibreOffice shows both sides of a tracked change as ordinary text.
_CLOSED_CONTROLS = [
    *(W + tag for tag in ("showingPlcHdr", "dataBinding", "dropDownList", "comboBox", "date", "text")),
    "{http://schemas.microsoft.com/office/word/2012/wordml}dataBinding",
]
_NOTE_OF_MARK = {f"{W}footnoteReference": f"{W}footnote", f"{W}endnoteReference": f"{W}endnote"}
_UNREAD = {
    f"{W}altChunk": Message(
        "text that was inserted from another file (an altChunk) was not read; "
        "open the file in Word and save it again",
        "从其他文件插入的文字（altChunk）没有读取；请用 Word 打开后重新保存",
    ),
    f"{W}subDoc": Message(
        "its subdocuments were not read; correct each of them on its own", "子文档没有读取；请分别批改"
    ),
    f"{_DRAWING}diagram}}relIds": Message(
        "the text in its SmartArt was not read", "SmartArt 中的文字没有读取"
    ),
    f"{_DRAWING}chart}}chart": Message("the text in its charts was not read", "图表中的文字没有读取"),
}
_UNCLOSED = Message(
    "the text after a field that never ends was not read; open the file in Word and save it again",
    "有一个域没有结束，它后面的文字没有读取；请用 Word 打开后重新保存",
)
_NO_DOCUMENT = Message("not a .docx file; it holds no Word document", "不是 .docx 文件，里面没有 Word 文档")
_STRICT = Message(
    "holds no Word document; save it as a plain .docx, not as Strict Open XML",
    "里面没有 Word 文档；请另存为普通的 .docx，不要选 Strict Open XML",
)
_OTHER_STORIES = ["footnotes", "endnotes", "header", "footer"]
_USUAL_STORY = re.compile(rf"word/({'|'.join(_OTHER_STORIES)})\d*\.xml")


@dataclass(frozen=True)
class _Place:
    """What the elements around a point say of it."""

    part: str
    found: list[Paragraph]
    fields: Fields = field(default_factory=Fields)
    paragraph: Paragraph | None = None
    style_hides: bool = False
    hidden: bool = False
    editable: bool = True
    takes_comments: bool = True
    host: Element | None = None

    def within(self, host: Element) -> "_Place":
        """Inside `host`, which can't hold comments."""
        if not self.takes_comments:
            return self
        return replace(self, takes_comments=False, host=host if self.paragraph else None)


class Reading:
    """`paragraphs` holds the body's first. `unread` says what else holds text, in a clause for each kind."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self.has_pictures = False
        self._count = 0
        self._note_marks: dict[tuple[str, str], Element | None] = {}
        self._unread: dict[str, None] = {}
        self.main = next(iter(package.related("", "officeDocument")), "word/document.xml")
        if self.main not in package:
            raise InputError(_NO_DOCUMENT, package.name)
        if package.xml(self.main).tag != f"{W}document":
            raise InputError(_STRICT, package.name)
        self._styles = {
            style.get(f"{W}styleId"): style
            for part in package.related(self.main, "styles")
            for style in package.xml(part).iterchildren(f"{W}style")
        }
        self._hiding: dict[str | None, bool] = {}
        others = [part.lower() for kind in _OTHER_STORIES for part in package.related(self.main, kind)]
        self.parts = [self.main, *sorted({*others, *filter(_USUAL_STORY.fullmatch, package)})]
        self.paragraphs: list[Paragraph] = []
        for part in self.parts:
            # Word allows no comment in a header, and LibreOffice won't open a file with one in a note.
            place = _Place(part, self.paragraphs, takes_comments=part == self.main)
            self._visit_children(package.xml(part), place)
            if place.fields.in_instruction:
                self._unread[_UNCLOSED] = None
        if sum(paragraph.length for paragraph in self.paragraphs) > MOST_CHARACTERS:
            raise package.too_long(MOST_CHARACTERS, "characters", "字")
        self.unread = list(self._unread)

    def _visit_children(self, parent: Element, place: _Place) -> None:
        for element in parent:
            if element.tag not in _SKIPPED:
                self._visit(element, place)

    def _visit(self, element: Element, place: _Place) -> None:
        tag = element.tag
        if tag == f"{W}p":
            place = self._start_paragraph(element, place)
        elif tag == f"{W}r":
            if self._is_hidden(element, place) and not place.hidden:
                place = replace(place, hidden=True)
        elif tag == f"{W}t" or tag in _CHARACTERS:
            return _add_text(element, place)
        elif tag == f"{W}instrText":
            return place.fields.instruct(element.text or "")
        elif tag == f"{W}fldChar":
            return _add_unread(place.fields.mark(element, _OBJECT), place)
        elif tag in (_EQUATION, f"{W}sym"):
            return _add_unread(_OBJECT, place)
        elif tag in _PICTURES:
            self.has_pictures = True
            if element.find(f"{_DRAWING}wordprocessingDrawing}}anchor") is None:  # Else it floats elsewhere.
                _add_unread(_OBJECT, place)
            place = replace(place.within(element), fields=Fields())
        elif tag == f"{_MC}AlternateContent":
            return self._visit_alternatives(element, place.within(element))
        elif tag == f"{W}sdt":
            place = _inside_control(element, place)
        elif tag == f"{W}fldSimple" and not len(element):
            return _add_unread(_OBJECT, place)
        elif tag in _READ_ONLY or (
            tag == f"{W}fldSimple" and name_of(element.get(f"{W}instr", "")) not in TYPED
        ):
            place = replace(place, editable=False)
        elif tag in _NOTE_OF_MARK:
            self._note_marks[_NOTE_OF_MARK[tag], element.get(f"{W}id")] = place.within(element).host
        elif tag in _NOTE_OF_MARK.values():
            place = replace(place, host=self._note_marks.get((tag, element.get(f"{W}id"))))
        elif tag in _UNREAD:
            self._unread[_UNREAD[tag]] = None
        return self._visit_children(element, place)

    def _start_paragraph(self, element: Element, place: _Place) -> _Place:
        self._count += 1
        if self._count > MOST_PARAGRAPHS:
            raise self.package.too_long(MOST_PARAGRAPHS, "paragraphs", "个段落")
        anchor = element if place.takes_comments else place.host
        place.found.append(paragraph := Paragraph(place.part, anchor))
        hides = self._style_hides(value(element, f"{W}pPr/{W}pStyle"))
        return replace(place, paragraph=paragraph, style_hides=hides)

    def _visit_alternatives(self, element: Element, place: _Place) -> None:
        """Read the first version that holds anything. The paragraphs of the others become its twins."""
        first: list[Paragraph] | None = None
        for version in element:
            inline, found = Paragraph(place.part), list[Paragraph]()
            self._visit_children(version, replace(place, found=found, paragraph=inline, fields=Fields()))
            floats = version.find(f"{W}drawing") is not None
            if first is None and (found or inline.length or floats):
                first = found
                place.found.extend(found)
                if inline.length:
                    _add_unread(inline.text, place)
            for original, twin in zip(first or [], found, strict=False):
                if twin is not original and twin.text == original.text:
                    original.twins.append(twin)

    def _is_hidden(self, run: Element, place: _Place) -> bool:
        properties = run.find(f"{W}rPr")
        if properties is None:
            return place.style_hides
        if (direct := switch(properties, f"{W}vanish")) is not None:
            return direct
        return place.style_hides or self._style_hides(value(properties, f"{W}rStyle"))

    def _style_hides(self, name: str | None) -> bool:
        chain = []
        while name not in self._hiding and name in self._styles:
            chain.append(name)
            own = switch(self._styles[name], f"{W}rPr/{W}vanish")
            self._hiding[name] = bool(own)
            if own is None:
                name = value(self._styles[name], f"{W}basedOn")
        hides = self._hiding.get(name, False)
        self._hiding.update(dict.fromkeys(chain, hides))
        return hides


def _inside_control(control: Element, place: _Place) -> _Place:
    properties = control.find(f"{W}sdtPr")
    if properties is None:
        return place
    locked = value(properties, f"{W}lock") in ("contentLocked", "sdtContentLocked")
    is_closed = locked or any(switch(properties, tag) for tag in _CLOSED_CONTROLS)
    return replace(place, editable=False) if is_closed else place


def _add_text(element: Element, place: _Place) -> None:
    text = _CHARACTERS.get(element.tag) or element.text
    paragraph = place.paragraph
    if not text or paragraph is None or place.fields.in_instruction:
        return
    if place.hidden:
        return paragraph.add_unread()
    plain = element.tag == f"{W}t" and element.getparent().tag == f"{W}r"
    if plain and place.editable and place.fields.allow_edits:
        start = paragraph.length
        paragraph.stretches.append(
            Stretch(start, start + len(text), element, place.takes_comments, place.host)
        )
    # A line end inside `w:t` shows as a space, and would split the paragraph in formats that go by lines.
    paragraph.add(text.replace("\n", " ").replace("\r", " "))


def _add_unread(stand_in: str | None, place: _Place) -> None:
    if stand_in is not None and place.paragraph and not place.fields.in_instruction:
        place.paragraph.add_unread("" if place.hidden else stand_in)
