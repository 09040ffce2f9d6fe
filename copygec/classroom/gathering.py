"""Which of the files in a teacher's folders are essays, and where the marked copy of each goes."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from copygec.classroom.ledger import PAGE, SUMMARIES, Ledger, read_ledger
from copygec.documents.folders import Patterns, searched_suffixes
from copygec.documents.leftovers import is_lock_file, is_our_copy
from copygec.documents.other_formats import OTHER_SUFFIXES
from copygec.errors import InputError

# Word's lock files, and what Windows, macOS and their zip tools leave in a folder.
_CLUTTER = re.compile(r"~\$|\.|(__MACOSX|Thumbs\.db|desktop\.ini)$", re.IGNORECASE)


class Essay(NamedTuple):
    """`name` is its path within the folder that holds all the essays, and `copy` within the output folder."""

    path: Path
    name: str
    copy: str


@dataclass
class Gathering:
    title: str  # The name of the folder that holds all the essays.
    essays: list[Essay] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)  # Our own output.
    lookalikes: list[str] = field(default_factory=list)  # Named like our output, but perhaps handed in.
    unknown: list[str] = field(default_factory=list)  # Of no format for essays, such as a photograph.
    closed: list[tuple[str, OSError]] = field(default_factory=list)  # Folders that can't be listed.


def gather(
    inputs: Sequence[Path],
    output: Path,
    suffix_of: Callable[[Path], str],
    excluded: Patterns,
    needed: Sequence[Path],
) -> Gathering:
    """`suffix_of` gives the suffix of an essay's copy, and `needed` the command's own files, as its glossary.

    No copy takes the place of an essay, of a needed file or of another copy.
    """
    setup = {path.resolve() for path in needed}
    root = _common_folder(inputs)
    ledgers = cache(read_ledger)
    # A folder of marked copies that is named all alone is meant to be marked again.
    wanted = inputs[0].resolve() if len(inputs) == 1 and inputs[0].resolve() != output.resolve() else None
    gathering, found = Gathering(root.name), {}

    def name_of(path: Path) -> str:
        return _absolute(path).relative_to(root).as_posix()

    def note_closed(error: OSError) -> None:
        gathering.closed.append((name_of(Path(error.filename)), error))

    for given in inputs:
        for path in _walk(given, output, note_closed) if given.is_dir() else [given]:
            if is_lock_file(path) or excluded.verdict(path) or path.resolve() in setup:
                continue
            if path.resolve() != wanted and _is_listed(path, ledgers, wanted):
                gathering.earlier.append(name_of(path))
            elif is_our_copy(path):
                is_backup = any(ledgers(folder) for folder in path.resolve().parents)
                (gathering.earlier if is_backup else gathering.lookalikes).append(name_of(path))
            elif path == given or path.suffix.lower() in {*searched_suffixes(), *OTHER_SUFFIXES}:
                found[name_of(path)] = path
            else:
                gathering.unknown.append(name_of(path))
    names = sorted(found, key=_natural_order)
    copies = _name_copies({name: suffix_of(found[name]) for name in names})
    gathering.essays = [Essay(found[name], name, copies[name]) for name in names]
    _refuse_overwriting(gathering.essays, output, setup)
    return gathering


def _absolute(path: Path) -> Path:
    """Links are not followed, so that a linked essay keeps the name that the teacher sees."""
    return Path(os.path.normpath(path.absolute()))


def _common_folder(inputs: Sequence[Path]) -> Path:
    try:
        return Path(
            os.path.commonpath([_absolute(path if path.is_dir() else path.parent) for path in inputs])
        )
    except ValueError:
        raise InputError("the essays are on different drives; mark each drive's on their own") from None


def _walk(folder: Path, output: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, onerror=on_error):
        folders[:] = sorted(
            name
            for name in folders
            if not _CLUTTER.match(name) and Path(parent, name).resolve() != output.resolve()
        )
        files += [name for name in folders if Path(parent, name).is_symlink()]  # Not entered, so it is named.
        yield from (Path(parent, name) for name in sorted(files) if not _CLUTTER.match(name))


def _is_listed(path: Path, ledgers: Callable[[Path], Ledger], wanted: Path | None) -> bool:
    path = path.resolve()
    if path.name == PAGE and ledgers(path.parent):
        return True
    return any(
        folder != wanted and path.relative_to(folder).as_posix() in ledgers(folder) for folder in path.parents
    )


def _natural_order(name: str) -> list[str]:
    """2.docx comes before 10.docx."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()).split("/")


def _name_copies(suffixes: dict[str, str]) -> dict[str, str]:
    """Where a.txt and a.docx would both become a.docx, the one that changes its format becomes a.txt.docx.

    Names that differ only in case clash too, as they do on Windows and macOS.
    """
    taken, copies = set(SUMMARIES), {}
    for name in sorted(suffixes, key=lambda name: not name.endswith(suffixes[name])):
        copy = Path(name).with_suffix(suffixes[name]).as_posix()
        longer = name
        while copy.casefold() in taken:
            copy = longer = longer + suffixes[name]
        taken.add(copy.casefold())
        copies[name] = copy
    return copies


def _refuse_overwriting(essays: list[Essay], output: Path, setup: set[Path]) -> None:
    originals = setup | {essay.path.resolve() for essay in essays}
    for copy in [*SUMMARIES, *(essay.copy for essay in essays)]:
        if (output / copy).resolve() in originals:
            raise InputError(
                "the output would overwrite this input; choose another --output-dir", output / copy
            )
