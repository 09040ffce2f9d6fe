"""The zip of parts that a Word file is (ECMA-376 part 2), read within limits that bound its memory."""

import posixpath
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from copygec.documents.word.markup import Element
from copygec.errors import InputError, Message

MOST_UNPACKED_BYTES = 500 << 20
MOST_XML_BYTES = 64 << 20
# Parsed, an element or an attribute takes over 100 bytes, however few it took in the file.
MOST_XML_NODES = 2_000_000

_TYPES = "[Content_Types].xml"
_TYPES_NAMESPACE = "http://schemas.openxmlformats.org/package/2006/content-types"
_RELATIONS_NAMESPACE = "http://schemas.openxmlformats.org/package/2006/relationships"
_RELATION_KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
_WORD_TYPES = "application/vnd.openxmlformats-officedocument.wordprocessingml."
_DAMAGED = Message(
    "not a .docx file; it may be damaged, encrypted, or an old .doc",
    "不是 .docx 文件；它可能已损坏、已加密，或者是旧的 .doc 文件",
)


class Package:
    """Parts are parsed when first asked for. Those not marked as changed are written back byte for byte."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._parsed: dict[str, Element] = {}
        self._changed: dict[str, str] = {}
        self._xml_bytes = self._xml_nodes = 0
        with self._reading():
            self._archive = ZipFile(BytesIO(data))
        self._members = {_key(member.filename): member for member in self._archive.infolist()}
        # Word uses no other method, and the others are unpacked without regard to their stated size.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in self._members.values()):
            raise InputError(_DAMAGED, name)
        if sum(member.file_size for member in self._members.values()) > MOST_UNPACKED_BYTES:
            most = MOST_UNPACKED_BYTES >> 20
            raise InputError(Message(f"it unpacks to more than {most} MB", f"解压后超过 {most} MB"), name)

    @classmethod
    def empty(cls) -> "Package":
        buffer = BytesIO()
        ZipFile(buffer, "w").close()
        return cls(buffer.getvalue(), "")

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._members or _key(part) in self._parsed

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def xml(self, part: str) -> Element:
        if _key(part) not in self._parsed:
            self._parsed[_key(part)] = self._parse(self._members[_key(part)])
        return self._parsed[_key(part)]

    def change(self, part: str) -> Element:
        """A part's XML, which will be written back as it is by then."""
        self._changed[_key(part)] = part
        return self.xml(part)

    def related(self, source: str, kind: str) -> list[str]:
        """The parts that `source`, or the package itself for "", refers to as a "header" or the like."""
        if (relations := _relations_of(source)) not in self:
            return []
        targets = (
            unquote(relation.get("Target", "")).replace("\\", "/")
            for relation in self.xml(relations)
            if relation.get("Type", "").endswith(f"/{kind}")
        )
        folder = posixpath.dirname(source)
        parts = (posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets)
        return [part for part in parts if part in self]

    def add(self, part: str, root: Element, source: str, kind: str, content_type: str | None = None) -> None:
        """Add a part that `source` refers to as `kind`, in place of any that it named so."""
        self._parsed[_key(part)], self._changed[_key(part)] = root, part
        relations = self._table(_relations_of(source), _RELATIONS_NAMESPACE, "Relationships")
        _remove(relations, "Type", _RELATION_KINDS + kind)
        taken = {relation.get("Id") for relation in relations}
        etree.SubElement(
            relations,
            f"{{{_RELATIONS_NAMESPACE}}}Relationship",
            Id=next(name for n in count(1) if (name := f"rId{n}") not in taken),
            Type=_RELATION_KINDS + kind,
            Target=posixpath.relpath(f"/{part}", posixpath.dirname(f"/{source}")),
        )
        types = self._table(_TYPES, _TYPES_NAMESPACE, "Types")
        _remove(types, "PartName", f"/{part}")
        if not any(entry.get("Extension", "").lower() == "rels" for entry in types):
            mime = "application/vnd.openxmlformats-package.relationships+xml"
            etree.SubElement(types, f"{{{_TYPES_NAMESPACE}}}Default", Extension="rels", ContentType=mime)
        mime = f"{_WORD_TYPES}{content_type or kind}+xml"
        etree.SubElement(types, f"{{{_TYPES_NAMESPACE}}}Override", PartName=f"/{part}", ContentType=mime)

    def to_bytes(self) -> bytes:
        buffer = BytesIO()
        names = self._changed | {key: old.filename.replace("\\", "/") for key, old in self._members.items()}
        with self._reading(), ZipFile(buffer, "w") as archive:
            for key in dict.fromkeys([*self._members, *self._changed]):
                member = ZipInfo(names[key])
                member.compress_type = (
                    ZIP_DEFLATED if key in self._changed else self._members[key].compress_type
                )
                with archive.open(member, "w") as target:
                    if key in self._changed:
                        etree.ElementTree(self._parsed[key]).write(target, encoding="UTF-8", standalone=True)
                    else:
                        with self._archive.open(self._members[key]) as source:
                            shutil.copyfileobj(source, target)
        return buffer.getvalue()

    def too_long(self, limit: int, en: str, zh: str) -> InputError:
        """`en` and `zh` say what the limit counts."""
        cause = Message(
            f"too long, with more than {limit:,} {en}; split it into smaller files",
            f"太长，超过了 {limit:,} {zh}；请分成几个较小的文件",
        )
        return InputError(cause, self.name)

    def _table(self, part: str, namespace: str, tag: str) -> Element:
        if part not in self:
            self._parsed[_key(part)] = etree.Element(f"{{{namespace}}}{tag}", nsmap={None: namespace})
        return self.change(part)

    def _parse(self, member: ZipInfo) -> Element:
        self._xml_bytes += member.file_size
        if self._xml_bytes > MOST_XML_BYTES:
            raise self.too_long(MOST_XML_BYTES >> 20, "MB of text and formatting", "MB 的文字和格式")
        with self._reading(), self._archive.open(member) as stream:
            data = stream.read(member.file_size + 1)
        self._xml_nodes += data.count(b"<") - data.count(b"</") + data.count(b"=")
        if self._xml_nodes > MOST_XML_NODES:
            raise self.too_long(MOST_XML_NODES, "XML elements and attributes", "个 XML 元素和属性")
        with self._reading():
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            root = etree.fromstring(data, parser)
        if root.getroottree().docinfo.doctype:  # The standard forbids one, and Word refuses the file too.
            raise InputError(_DAMAGED, self.name)
        return root

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, etree.XMLSyntaxError):
            raise InputError(_DAMAGED, self.name) from None


def _key(part: str) -> str:
    """Names ignore case, and some zip libraries on Windows write them with backslashes."""
    return part.replace("\\", "/").lower()


def _relations_of(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _remove(table: Element, attribute: str, text: str) -> None:
    for entry in [entry for entry in table if entry.get(attribute, "").lower() == text.lower()]:
        table.remove(entry)
