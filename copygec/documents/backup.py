"""Writing a marked copy without losing an earlier one, which someone may since have reviewed."""

import re
import shutil
import zlib
from hashlib import sha256
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from copygec.documents.word.package import MOST_XML_BYTES
from copygec.text.files import atomic_path, write_file

_OUR_DATE = re.compile(rb'(author="copygec" \w+:date=")[^"]*')
_LONGEST_STEM_BYTES = 220


def write_with_backup(path: Path, data: bytes, replaceable: str | None = None) -> Path | None:
    """Write `data`. If that would lose anything, first copy the old file, and return the copy's path.

    An old file whose fingerprint is `replaceable` is known to hold nobody's work.
    """
    backup = None
    old = path.read_bytes() if path.is_file() else b""
    if old and fingerprint(old) not in (fingerprint(data), replaceable):
        stem = path.stem.encode(errors="surrogateescape")[:_LONGEST_STEM_BYTES].decode(errors="ignore")
        backup = next(p for n in count(1) if not (p := path.with_stem(f"{stem}.backup-{n}")).exists())
        with atomic_path(backup, b"") as temporary:
            shutil.copy2(path, temporary)
    write_file(path, data, old)
    return backup


def fingerprint(data: bytes) -> str:
    """A digest that is the same for two runs on one Word file, though the dates of their changes differ."""
    digest = sha256()
    try:
        with ZipFile(BytesIO(data)) as archive:
            budget = 2 * MOST_XML_BYTES
            for member in archive.infolist():
                digest.update(member.filename.encode())
                is_xml = member.filename.endswith(".xml") and member.compress_type == ZIP_DEFLATED
                if is_xml and (budget := budget - member.file_size) >= 0:
                    with archive.open(member) as part:
                        digest.update(_OUR_DATE.sub(b"", part.read(member.file_size)))
                else:
                    digest.update(f"{member.file_size} {member.CRC}".encode())
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        digest = sha256(data)
    return digest.hexdigest()[:24]
