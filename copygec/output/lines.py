"""The formats that give one output line for each input line."""

import json
import re
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from copygec.correction.record import Correction
from copygec.documents.correcting import Doubt, Finding, Line
from copygec.text.edits import Edit, Hint

_COLOURS = "\x1b[9;31m", "\x1b[4;32m", "\x1b[33m", "\x1b[0m"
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


def marks(line: Line) -> list[tuple[int, int, Finding | Doubt]]:
    """The span of each edit and hint in the line, in order, with what it is a part of."""
    spans: list[Edit | Hint] = [*line.correction.edits, *line.correction.hints]
    wholes: list[Finding | Doubt] = [*line.findings, *line.doubts]
    found = [(span.start, span.end, whole) for span, whole in zip(spans, wholes, strict=True)]
    return sorted(found, key=lambda mark: mark[:2])


def spelled_out(text: str) -> str:
    """Text with its control characters as escapes, so that it can't steer a terminal or start a new line."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def as_json(line: Line, language: str) -> str:
    def explained(span: Edit | Hint, whole: Finding | Doubt) -> dict[str, Any]:
        shown = {field.name: getattr(span, field.name) for field in fields(span) if field.repr}
        return shown | {"point": whole.explanation.point, "reason": whole.explanation.reason(language)}

    record = vars(line.correction) | {
        "edits": list(map(explained, line.correction.edits, line.findings)),
        "hints": list(map(explained, line.correction.hints, line.doubts)),
        "file": line.file,
        "line": line.number,
    }
    return json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS)


def as_diff(correction: Correction, colour: bool) -> str:
    """[-removed-]{+added+}, as `git diff --word-diff` has it, and [?hinted at?].

    Control characters are spelled out.
    """
    red, green, yellow, plain = _COLOURS if colour else ("",) * 4
    spans: list[Edit | Hint] = [*correction.edits, *correction.hints]
    parts, done = [], 0
    for span in sorted(spans, key=lambda span: (span.start, span.end)):
        parts.append(spelled_out(correction.source[done : span.start]))
        done = span.end
        if isinstance(span, Hint):
            parts.append(f"{yellow}[?{spelled_out(span.original)}?]{plain}")
            continue
        if span.original:
            parts.append(f"{red}[-{span.original}-]{plain}")
        if span.replacement:
            parts.append(f"{green}{{+{span.replacement}+}}{plain}")
    return "".join(parts) + spelled_out(correction.source[done:])
