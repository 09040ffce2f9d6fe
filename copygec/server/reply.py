"""The JSON that /v2/check returns. Its offsets and lengths count UTF-16 units, as Java's do."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from copygec import __version__
from copygec.documents.document import Document
from copygec.server.flat_text import FlatText
from copygec.server.languages import SIMPLIFIED, Language
from copygec.server.rules import describe, describe_hint
from copygec.server.spans import to_spans
from copygec.text.edits import Edit, Hint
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


def matches(
    document: Document, found: Sequence[tuple[Sequence[Edit], Sequence[Hint]]]
) -> Iterator[dict[str, object]]:
    """The matches for the edits and hints of each of the document's texts."""
    flat = FlatText(document)
    counted = offset = 0
    for index, (prose, (edits, hints)) in enumerate(zip(document.texts, found, strict=True)):
        sentences = split_sentences(prose, _LONGEST_SENTENCE) if edits or hints else []
        sentence_ends = list(accumulate(map(len, sentences)))
        both = [*_of_edits(prose, edits, flat, index), *_of_hints(prose, hints, flat, index)]
        for start, placed, fields in sorted(both, key=lambda match: match.start):
            offset += _units(flat.text[counted : placed.start])
            counted = placed.start
            yield fields | {
                "offset": offset,
                "length": _units(placed.original),
                "context": _context(flat.text, placed.start, placed.end),
                "sentence": sentences[bisect_right(sentence_ends, start)].strip(),
            }


class _Match(NamedTuple):
    start: int  # In the prose.
    placed: Edit | Hint  # In the client's text.
    fields: dict[str, object]


def _of_edits(prose: str, edits: Sequence[Edit], flat: FlatText, index: int) -> Iterator[_Match]:
    for start, group, placed in to_spans(prose, edits, partial(flat.place, index)):
        replacement = {"value": placed.replacement, "confidence": placed.confidence}
        yield _Match(start, placed, describe(prose, group) | {"replacements": [replacement]})


def _of_hints(prose: str, hints: Sequence[Hint], flat: FlatText, index: int) -> Iterator[_Match]:
    for hint in hints:
        if placed := flat.place_hint(index, hint):
            yield _Match(hint.start, placed, describe_hint(prose, hint) | {"replacements": []})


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
