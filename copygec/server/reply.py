"""The JSON that /v2/check returns. Its offsets and lengths count UTF-16 units, as Java's do."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import accumulate
from pathlib import Path

from copygec import __version__
from copygec.server.document import Document
from copygec.server.languages import SIMPLIFIED, Language
from copygec.server.rules import describe
from copygec.server.spans import to_spans
from copygec.text.edits import Edit
from copygec.text.sentences import split_sentences

_CONTEXT = 40
# Every match repeats its sentence, so a text with no full stops would make a reply of quadratic size.
_LONGEST_SENTENCE = 200
_SOFTWARE = {
    "name": "copygec",
    "version": __version__,
    # The protocol requires one, and the nearest that a Python package has is the date of its files.
    "buildDate": date.fromtimestamp(Path(__file__).stat().st_mtime).isoformat(),
    "apiVersion": 1,
    "premium": False,
    "status": "",
}


def reply(
    document: Document, edits: Sequence[Edit], given: Language | None, detected: Language | None
) -> dict[str, object]:
    guess = detected or SIMPLIFIED
    used = given or guess
    return {
        "software": _SOFTWARE,
        "warnings": {"incompleteResults": False},
        "language": {
            "name": used.name,
            "code": used.code,
            "detectedLanguage": {"name": guess.name, "code": guess.code, "confidence": float(bool(detected))},
        },
        "matches": list(_matches(document, edits)) if edits else [],
    }


def _matches(document: Document, edits: Sequence[Edit]) -> Iterator[dict[str, object]]:
    sentences = split_sentences(document.plain, _LONGEST_SENTENCE)
    sentence_ends = list(accumulate(map(len, sentences)))
    counted = offset = 0
    for span in to_spans(document, edits):
        start, end = span.written_start, span.written_start + span.end - span.start
        offset += _units(document.written[counted:start])
        counted = start
        replacement = {
            "value": span.replacement(document.plain),
            "confidence": min(e.confidence for e in span.edits),
        }
        yield {
            **describe(document.plain, span.edits),
            "offset": offset,
            "length": _units(document.written[start:end]),
            "replacements": [replacement],
            "context": _context(document.written, start, end),
            "sentence": sentences[bisect_right(sentence_ends, span.start)].strip(),
        }


def _context(text: str, start: int, end: int) -> dict[str, object]:
    before = ("..." if start > _CONTEXT else "") + text[max(0, start - _CONTEXT) : start]
    after = text[end : end + _CONTEXT] + ("..." if end + _CONTEXT < len(text) else "")
    return {
        "text": (before + text[start:end] + after).replace("\n", " "),
        "offset": _units(before),
        "length": _units(text[start:end]),
    }


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
