"""A .docx file: its paragraphs, and a copy of it with corrections as tracked changes."""

import re
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lxml import etree

from copygec.correction.record import Correction
from copygec.documents.document import Document
from copygec.documents.tracked_changes import Element, Paragraph, W
from copygec.errors import InputError

_TEXT_PARTS = re.compile(r"word/(document|footnotes|endnotes|header|footer)\d*\.xml")
_LARGEST_UNPACKED = 500 << 20


class WordDocument(Document):
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        try:
            with ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED:
                    raise InputError(f"it unpacks to more than {_LARGEST_UNPACKED >> 20} MB", path)
                self._members = [(member, archive.read(member)) for member in archive.infolist()]
            parser = etree.XMLParser(resolve_entities=False)
            self._parts = {
                member.filename: etree.fromstring(data, parser)
                for member, data in self._members
                if _TEXT_PARTS.fullmatch(member.filename)
            }
        except (BadZipFile, zlib.error, EOFError, RuntimeError, etree.XMLSyntaxError):
            raise InputError("not a .docx file; it may be damaged, encrypted, or an old .doc", path) from None
        if not any(part.tag == f"{W}document" for part in self._parts.values()):
            raise InputError("holds no Word document; save it as a plain .docx, not as Strict Open XML", path)
        body_first = sorted(self._parts.values(), key=lambda part: part.tag != f"{W}document")
        self._paragraphs = [Paragraph(element) for part in body_first for element in part.iter(f"{W}p")]
        self.texts = [paragraph.text for paragraph in self._paragraphs]

    def to_bytes(self, corrections: Sequence[Correction]) -> bytes:
        self.save(corrections, copy := BytesIO())
        return copy.getvalue()

    def save(self, corrections: Sequence[Correction], path: Path | BytesIO) -> int:
        """Write the copy, given a correction of each of `texts`. Returns how many edits it holds."""
        taken = (
            int(i)
            for part in self._parts.values()
            for e in part.iter()
            if (i := e.get(f"{W}id", "")).isdecimal()
        )
        ids = count(max(taken, default=0) + 1)
        date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

        def revision(tag: str) -> Element:
            return etree.Element(
                W + tag, {f"{W}id": str(next(ids)), f"{W}author": "copygec", f"{W}date": date}
            )

        tracked = sum(
            paragraph.track(edit, revision)
            for paragraph, correction in zip(self._paragraphs, corrections, strict=True)
            for edit in reversed(correction.edits)
        )
        with ZipFile(path, "w") as archive:
            for member, data in self._members:
                if (part := self._parts.get(member.filename)) is not None:
                    data = etree.tostring(part, xml_declaration=True, encoding="UTF-8", standalone=True)
                archive.writestr(member, data)
        return tracked
