"""Files that open, but hold no essay. Marked with no errors, they would pass for faultless work."""

from copygec.documents.document import Document
from copygec.documents.prose import STAND_IN
from copygec.errors import InputError, Message
from copygec.text.script import han_only

NO_CHINESE = Message("skipped, since it holds no Chinese text", "已跳过，因为里面没有中文")
_NO_TEXT = Message(
    "holds no text; if the essay is a photograph, it must be typed first",
    "里面没有文字；如果作文是照片，请先把它打成文字",
)
_MOSTLY_PICTURES = Message(
    "holds a picture and little text; writing in a picture isn't read",
    "里面有图片，文字很少；图片里的字没有读取",
)
_FEW = 20  # Han characters, as in a name and a title above a photograph.


def refuse_blank(document: Document) -> None:
    if not any(character.isalnum() for _, line, _ in document.lines() for character in line):
        raise InputError(_NO_TEXT, document.name)


def has_chinese(document: Document) -> bool:
    return any(map(han_only, document.texts))


def picture_note(document: Document) -> str:
    text = "".join(document.texts)
    return (
        _MOSTLY_PICTURES if not document.is_text and STAND_IN in text and len(han_only(text)) < _FEW else ""
    )
