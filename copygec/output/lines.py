"""The formats that give one output line for each input line."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from copygec.correction.record import Correction
from copygec.documents.correcting import Line
from copygec.text.edits import Edit

_RED, _GREEN, _PLAIN = "\x1b[9;31m", "\x1b[4;32m", "\x1b[0m"
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
# Valid in JSON as they are, but some readers of JSON lines would split there.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def stretches(correction: Correction) -> Iterator[tuple[str, Edit | None]]:
    """Each stretch of unchanged text, with the edit after it."""
    done = 0
    for edit in correction.edits:
        yield correction.source[done : edit.start], edit
        done = edit.end
    yield correction.source[done:], None


def spelled_out(text: str) -> str:
    """Text with its control characters as escapes, so that it can't steer a terminal or start a new line."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def as_json(line: Line, language: str) -> str:
    record: dict[str, Any] = asdict(line.correction) | {"file": line.file, "line": line.number}
    for edit, finding in zip(record["edits"], line.findings, strict=True):
        edit |= {"point": finding.explanation.point, "reason": finding.explanation.reason(language)}
    return json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS)


def as_diff(correction: Correction, colour: bool) -> str:
    """[-removed-]{+added+}, as `git diff --word-diff` has it. Control characters are spelled out."""
    red, green, plain = (_RED, _GREEN, _PLAIN) if colour else ("", "", "")
    parts = []
    for kept, edit in stretches(correction):
        parts.append(spelled_out(kept))
        if edit and edit.original:
            parts.append(f"{red}[-{edit.original}-]{plain}")
        if edit and edit.replacement:
            parts.append(f"{green}{{+{edit.replacement}+}}{plain}")
    return "".join(parts)
