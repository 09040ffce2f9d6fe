"""The record of the files in a marked folder, which each run leaves in the head of its summary.html.

From it a later run tells marked copies from essays, whose copy each is, and what a review has changed.
Version 1 held only each file's fingerprint.
"""

import json
import re
from hashlib import sha256
from html import escape, unescape
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from copygec.errors import InputError

PAGE, TABLE, EXERCISES, PAIRS = SUMMARIES = "summary.html", "summary.csv", "exercises.html", "reviewed.tsv"
VERSION = 2

_TAG = '<meta name="copygec-ledger-{}" content="{}">'
_FOUND = re.compile(_TAG.format(r"(\d+)", '([^"]*)'))


class Given(BaseModel):
    """The marks that a copy was given. Their offsets are those of a text with the digest `prose`."""

    prose: str
    changes: list[tuple[int, int, str]] = []
    places: list[tuple[int, int]] = []  # Of edits whose answers were hidden, and so aren't here either.
    hints: list[tuple[int, int]] = []
    # A span, its point, and its reason in each language, where the change alone wouldn't tell them.
    reasons: list[tuple[int, int, str, str, str]] = []


class Entry(BaseModel):
    """A file as it was written. The essay's path and text are digests, since the summary gets passed on."""

    fingerprint: str
    path: str = ""
    text: str = ""
    gist: str = ""
    given: Given | None = None
    has_pairs: bool = False  # Its review is in reviewed.tsv.


Ledger = dict[str, Entry]
"""By each file's path within the folder."""


def digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


def as_tag(ledger: Ledger) -> str:
    entries = {name: entry.model_dump(exclude_defaults=True) for name, entry in ledger.items()}
    return _TAG.format(VERSION, escape(json.dumps(entries, separators=(",", ":"))))


def with_ledger(page: str, ledger: Ledger) -> str:
    """An earlier summary, or an empty one, with a newer ledger."""
    return _FOUND.sub(lambda _: as_tag(ledger), page, count=1) if page else as_tag(ledger)


def read_ledger(folder: Path) -> Ledger:
    """It is empty if no run has written to this folder."""
    try:
        found = _FOUND.search((folder / PAGE).read_text("utf-8"))
    except (OSError, ValueError):
        return {}
    if found and int(found[1]) > VERSION:
        raise InputError("a later version of copygec marked this folder; upgrade copygec", folder)
    try:
        entries = json.loads(unescape(found[2])) if found else {}
        if found and found[1] == "1":
            entries = {name: {"fingerprint": digest} for name, digest in dict(entries).items()}
        return TypeAdapter(Ledger).validate_python(entries)
    except (ValueError, TypeError):
        return {}
