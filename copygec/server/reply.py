"""The JSON that /v2/check returns. Its offsets and lengths count UTF-16 units, as Java's do."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import accumulate
from pathlib import Path

from copygec import __version__
from copygec.documents.document import Document
from copygec.server.flat_text import FlatText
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
    found: list[dict[str, object]], given: Language | None, detected: Language | None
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
        "matches": found,
    }


def matches(document: Document, edits: Sequence[Sequence[Edit]]) -> Iterator[dict[str, object]]:
    """The matches for the edits of each of the document's texts."""
    flat = FlatText(document)
    counted = offset = 0
    for index, (prose, some) in enumerate(zip(document.texts, edits, strict=True)):
        sentences = split_sentences(prose, _LONGEST_SENTENCE) if some else []
        sentence_ends = list(accumulate(map(len, sentences)))
        for start, group, placed in to_spans(prose, some, partial(flat.place, index)):
            offset += _units(flat.text[counted : placed.start])
            counted = placed.start
            yield {
                **describe(prose, group),
                "offset": offset,
                "length": _units(placed.original),
                "replacements": [{"value": placed.replacement, "confidence": placed.confidence}],
                "context": _context(flat.text, placed.start, placed.end),
                "sentence": sentences[bisect_right(sentence_ends, start)].strip(),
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
