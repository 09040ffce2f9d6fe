"""Files that lie among a user's documents, and that a wildcard catches, but that nobody wrote."""

import re
from pathlib import Path

_OUR_COPY = re.compile(r"\.corrected\.doc[xm]$|\.backup-\d+(\.\w+)?$", re.IGNORECASE)


def is_lock_file(path: Path) -> bool:
    """Word makes one beside each file that it has open."""
    return path.name.startswith("~$")


def is_our_copy(path: Path) -> bool:
    """A NAME.corrected.docx, or a backup."""
    return bool(_OUR_COPY.search(path.name))
