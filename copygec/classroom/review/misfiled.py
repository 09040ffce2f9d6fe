"""Reviews that were saved under another name or format, and would otherwise go unnoticed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from copygec.classroom.gathering import Essay
from copygec.classroom.ledger import SUMMARIES, Ledger
from copygec.classroom.review.returned import read_copy
from copygec.documents.formats import format_of, suffix_of
from copygec.documents.leftovers import is_lock_file, is_our_copy
from copygec.documents.other_formats import OTHER_SUFFIXES
from copygec.documents.word.marks import AUTHOR
from copygec.errors import InputError

_EDITABLE = OTHER_SUFFIXES - {".pdf"}  # A PDF is made to be handed back.


def misfiled(folder: Path, ledger: Ledger, essays: Sequence[Essay]) -> Iterator[str]:
    """The documents beside the copies that are named after one, or that hold copygec's marks."""
    copies = [folder / name for name in ledger if name not in SUMMARIES]
    known = {path.resolve() for path in (*copies, *(essay.path for essay in essays))}
    stems = {copy.stem.casefold() for copy in copies}
    for path in sorted(path for parent in {copy.parent for copy in copies} for path in parent.iterdir()):
        is_word = format_of(path).tracks_changes
        if not ((is_word or suffix_of(path.name) in _EDITABLE) and path.is_file()):
            continue
        if path.resolve() in known or path.name.startswith(".") or is_lock_file(path) or is_our_copy(path):
            continue
        if any(stem in path.stem.casefold() for stem in stems) or (is_word and _has_our_marks(path)):
            yield path.relative_to(folder).as_posix()


def _has_our_marks(path: Path) -> bool:
    with suppress(InputError, OSError):
        return AUTHOR in read_copy(path.read_bytes(), path.name).authors
    return False
