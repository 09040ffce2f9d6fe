"""A client's text, with its markup: what the corrector is shown, and the way back."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from copygec.server.limits import check_length
from copygec.server.refusal import Refusal

_SURROGATE = re.compile("[\ud800-\udfff]")


class Part(NamedTuple):
    written: str
    shown: str  # For markup, what it is to be read as: usually nothing.
    is_markup: bool = False


class _Run(NamedTuple):
    """Text that no markup interrupts."""

    start: int  # In `plain`, as is `end`.
    end: int
    shift: int  # Add it for the place in `written`.


class Document:
    """The corrector reads `plain`. The client counts offsets in `written`, which has the markup too."""

    def __init__(self, parts: Iterable[Part]) -> None:
        parts = list(parts)
        self.written = "".join(part.written for part in parts)
        self.plain = "".join(part.shown for part in parts)
        self._runs: list[_Run] = []
        start = shift = 0
        continues = False
        for written, shown, is_markup in parts:
            if is_markup and (written or shown):
                continues = False
            elif shown:
                first = self._runs.pop().start if continues else start
                self._runs.append(_Run(first, start + len(shown), shift))
                continues = True
            start += len(shown)
            shift += len(written) - len(shown)

    def locate(self, start: int, end: int) -> int | None:
        """Where `plain[start:end]`, which isn't empty, starts in `written`; None if it holds any markup."""
        index = bisect_right(self._runs, start, key=lambda run: run.start) - 1
        return start + self._runs[index].shift if index >= 0 and end <= self._runs[index].end else None


def read_document(form: Mapping[str, str]) -> Document:
    if ("text" in form) == ("data" in form):
        raise Refusal("give either 'text' or 'data', as a URL-encoded form or query")
    parts = [Part(form["text"], form["text"])] if "text" in form else _parts(form["data"])
    check_length(sum(len(part.shown) for part in parts))
    return Document(parts)


def _parts(data: str) -> list[Part]:
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):
        raise Refusal("'data' is not valid JSON") from None
    if not isinstance(parsed, dict) or (parsed.get("text") is None) == (parsed.get("annotation") is None):
        raise Refusal("'data' must be an object with either 'text' or 'annotation'")
    if parsed.get("text") is not None:
        return [_part({"text": parsed["text"]})]
    if not isinstance(parsed["annotation"], list):
        raise Refusal("'annotation' must be a list")
    return [_part(item) for item in parsed["annotation"]]


def _part(item: object) -> Part:
    fields = item if isinstance(item, dict) else {}
    # Typed clients write null for the fields that they leave out.
    match fields.get("text"), fields.get("markup"), fields.get("interpretAs"):
        case str(text), None, None:
            part = Part(text, text)
        case None, str(markup), (str() | None) as shown:
            part = Part(markup, shown or "", is_markup=True)
        case _:
            raise Refusal(
                "each part of 'data' needs a string: 'text', or 'markup' with an optional 'interpretAs'"
            )
    if _SURROGATE.search(part.written + part.shown):
        raise Refusal("'data' holds half of a surrogate pair, which is not a character")
    return part
