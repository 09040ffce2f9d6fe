"""The list of the files that a run wrote, which it leaves in the head of its summary.html.

From it a later run tells marked copies from essays, and reviewed copies from untouched ones.
"""

import json
import re
from html import escape, unescape
from pathlib import Path

PAGE, TABLE = "summary.html", "summary.csv"

Ledger = dict[str, str]
"""Each file's fingerprint, by its path within the output folder."""

_TAG = '<meta name="copygec-ledger-1" content="{}">'  # The 1 is the version of this format.
_FOUND = re.compile(_TAG.format('([^"]*)'))


def as_tag(ledger: Ledger) -> str:
    return _TAG.format(escape(json.dumps(ledger)))


def read_ledger(folder: Path) -> Ledger:
    """It is empty if no run has written to this folder, and otherwise lists at least the summary's table."""
    try:
        found = _FOUND.search((folder / PAGE).read_text("utf-8"))
        return dict(json.loads(unescape(found[1]))) if found else {}
    except (OSError, ValueError, TypeError):
        return {}
