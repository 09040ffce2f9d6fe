"""The text of public corpora, which are all UTF-8 but for a few damaged bytes."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from copygec.errors import InputError
from data_prep.records import BAD_BYTES, Damaged, Record

REPLACEMENT = "\ufffd"

File = Path | zipfile.Path


def published_lines(path: File, blanks: bool = False) -> Iterator[str]:
    """The lines, with U+FFFD for bad bytes. Blank ones are left out unless they are asked for."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            for line in file:
                if blanks or line.strip():
                    yield line.rstrip("\n")
    except OSError as error:
        raise InputError(error.strerror or str(error), str(path)) from None
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:  # The last is for a password.
        raise InputError(f"can't be unpacked: {error}", str(path)) from None


def published_json(path: File) -> Iterator[Any]:
    """The entries of a JSON list, or else the one value in the file, or that on each of its lines."""
    lines = list(published_lines(path, blanks=True))
    filled = [number for number, line in enumerate(lines) if line.strip()]
    is_by_line = bool(filled) and lines[filled[0]].strip().endswith("}")
    for number, text in [(n, lines[n]) for n in filled] if is_by_line else [(0, "\n".join(lines))]:
        try:
            value = json.loads(text)
        except json.JSONDecodeError as error:
            raise InputError(f"isn't JSON: {error.msg}", str(path), number + error.lineno) from None
        yield from value if isinstance(value, list) else [value]


def published_texts(line: str) -> list[str]:
    """A source and its references, from a line of tab-separated text or of CTCDataset's JSON."""
    if not line.startswith('{"'):
        return line.split("\t")
    try:
        entry = json.loads(line)
        return [entry["source"].strip(), entry["target"].strip()]
    except (ValueError, KeyError, AttributeError):
        return []


def published_blocks(path: File, *openers: str) -> Iterator[str]:
    """The stretches of a markup file that begin at one of `openers`.

    No CGED or TOCFL file is well-formed XML, and closing tags go missing, so only opening tags count.
    """
    block: list[str] = []
    for line in published_lines(path):
        if line.lstrip().startswith(openers):
            if block:
                yield "\n".join(block)
            block = [line]
        elif block:
            block.append(line)
    if block:
        yield "\n".join(block)


def unless_damaged(record: Record) -> Record | Damaged:
    return BAD_BYTES if REPLACEMENT in record.source + "".join(record.references) else record
