"""The formats that copygec can't read. As plain text, their keys, labels and code would be edited."""

import re
from pathlib import Path

from identify.extensions import EXTENSIONS, NAMES

from copygec.errors import InputError, Message

_SAVE = "open it and save it as a Word document (.docx)", "请打开后另存为 Word 文档（.docx）"
_SHEET = Message("a spreadsheet; open it and save it as CSV", "电子表格；请打开后另存为 CSV 文件")
# What people write in, and what to save each as.
_ADVICE = {
    ".doc": Message(
        f"an old Word file (.doc), or one with a password; {_SAVE[0]}, with no password",
        "旧的 Word 文件（.doc）或有密码的文件；请打开后另存为不带密码的 Word 文档（.docx）",
    ),
    ".wps": Message(f"a WPS file (.wps); {_SAVE[0]}", f" WPS 文件（.wps）；{_SAVE[1]}"),
    ".odt": Message(f"an OpenDocument file (.odt); {_SAVE[0]}", f" OpenDocument 文件（.odt）；{_SAVE[1]}"),
    ".rtf": Message(f"a Rich Text file (.rtf); {_SAVE[0]}", f" RTF 文件（.rtf）；{_SAVE[1]}"),
    ".dotx": Message(f"a Word template (.dotx); {_SAVE[0]}", f" Word 模板（.dotx）；{_SAVE[1]}"),
    ".pages": Message(
        "a Pages file (.pages); open it and export it as a Word document (.docx)",
        " Pages 文件（.pages）；请打开后导出为 Word 文档（.docx）",
    ),
    ".pdf": Message(
        "a PDF file; save the document that it was made from as .docx, or its text as .txt",
        " PDF 文件；请把原来的文档另存为 .docx，或把其中的文字存为 .txt",
    ),
}
_SHEETS = {".et", ".numbers", ".ods", ".xls", ".xlsm", ".xlsx"}
_OPENINGS = {b"\xd0\xcf\x11\xe0": ".doc", b"{\\rtf": ".rtf", b"%PDF-": ".pdf"}
# An OpenDocument file is a zip whose first member, which is never compressed, names its type.
_OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis.opendocument.text"
# `identify` knows most files of a repository. Programmers, writers, translators and linguists have these too.
_OTHER_TEXT = """arb asp aspx ass atom bas cls conll conllu desktop dita dot eml env ets fb2 fodt ftl gv
    jsonc jsonl jsp lang lrc ltx m2 mdown mht mhtml mkd mmd ndjson opml org plist pod pot psv puml reg rnw
    rpy rss sbv service sgm sgml shtml smi ssa strings sub tab texi textile tmpl tmx tpl ttml typ vcf wiki
    wxml wxss"""
_COPIES = {".bak", ".dist", ".example", ".in", ".old", ".orig", ".sample", ".template"}  # As in a.json.bak.
_CODE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(#!|<\?xml|<\?php|<!doctype|<html)", re.IGNORECASE)
_OTHER_BINARY = "7z epub heic mobi mp3 mp4 odp ppt pptx rar"

OTHER_SUFFIXES = frozenset(_ADVICE)


def is_binary(name: str | Path) -> bool:
    """Whether a name says that the file isn't text."""
    suffix = Path(name).suffix.lower()
    is_listed = suffix in _ADVICE or suffix in _SHEETS or suffix[1:] in _OTHER_BINARY.split()
    return is_listed or "binary" in EXTENSIONS.get(suffix[1:], ())


def structure_of(name: str | Path, *, is_listed: bool) -> str | None:
    """What shows that a file is more than prose: its whole name, or a suffix that isn't in our table."""
    path = Path(name)
    if "plain-text" not in NAMES.get(path.name, {"plain-text"}):
        return path.name
    suffix = path.suffix.lower()
    if suffix in _COPIES:
        return structure_of(path.stem, is_listed=path.stem.lower().endswith(".txt"))
    is_known = suffix[1:] in EXTENSIONS or suffix[1:] in _OTHER_TEXT.split() or is_binary(name)
    return suffix if is_known and not is_listed else None


def refuse_by_name(name: str, *, is_listed: bool) -> None:
    kind = structure_of(name, is_listed=is_listed)
    if kind in _ADVICE or kind in _SHEETS:
        raise _not_read(_ADVICE.get(kind, _SHEET), name)
    if kind and is_binary(name):
        raise _not_read(Message(f"a {kind} file, and no text", f" {kind} 文件，不是文本"), name)
    if kind:
        raise _has_structure(Message(f"a {kind} file", f" {kind} 文件"), name)


def refuse_code(data: bytes, name: str) -> None:
    """Refuse a script or a page, where its name says nothing."""
    if found := _CODE.match(data):
        opening = found[1].decode()
        raise _has_structure(Message(f"code that opens with {opening}", f"以 {opening} 开头的代码"), name)


def refuse_by_content(data: bytes, name: str) -> None:
    """Refuse a file whose first bytes show such a format, whatever it is called."""
    for opening, suffix in _OPENINGS.items():
        if data.startswith(opening):
            raise _not_read(_ADVICE[suffix], name)
    if data.startswith(_OPEN_DOCUMENT, 30):
        raise _not_read(_ADVICE[".odt"], name)


def _has_structure(kind: Message, name: str) -> InputError:
    advice = Message(
        f"{kind}, whose structure edits could break; --as txt reads it as plain text",
        f"{kind.zh}，修改会破坏它的结构；要当作纯文本读取，请加上 --as txt",
    )
    return _not_read(advice, name)


def _not_read(advice: Message, name: str) -> InputError:
    return InputError(Message(f"not read, since it is {advice}", f"无法读取，因为它是{advice.zh}"), name)
