"""The documents in a folder, as an editor would count them."""

from collections.abc import Iterable, Iterator, Sequence
from os.path import abspath
from pathlib import Path

from pathspec import GitIgnoreSpec

from copygec.documents.formats import FORMATS, suffix_of
from copygec.documents.leftovers import is_lock_file, is_our_copy
from copygec.documents.other_formats import structure_of
from copygec.errors import InputError

# A table that nobody names is more likely data than prose, such as a corpus whose errors must stay.
_NAMED_ONLY = (".csv", ".tsv")


def searched_suffixes() -> list[str]:
    return [suffix for suffix in FORMATS if suffix not in _NAMED_ONLY]


class Patterns:
    """Patterns as in a .gitignore file that lies in `root`."""

    def __init__(self, patterns: Iterable[str], root: Path) -> None:
        self._root = Path(abspath(root))  # noqa: PTH100 (a link counts by its own name)
        try:
            self._spec = GitIgnoreSpec.from_lines(patterns)
        except ValueError as error:
            raise InputError(str(error)) from None

    def verdict(self, path: Path) -> bool | None:
        """True if the path is left out, False if a pattern with ! takes it back, and None if none fits."""
        full = Path(abspath(path))  # noqa: PTH100
        name = full.relative_to(self._root).as_posix() if full.is_relative_to(self._root) else full.name
        return self._spec.check_file(name + "/" * path.is_dir()).include


def walk(folder: Path, excluded: Patterns | None = None) -> Iterator[Path]:
    """Files of a known format, in order of name, but for hidden ones and those that git is told to ignore."""
    above = [folder.resolve(), *folder.resolve().parents]
    top = next((i for i, parent in enumerate(above) if (parent / ".git").exists()), 0)
    inherited = [patterns for parent in above[1 : top + 1] for patterns in _ignored_in(parent)]
    if any(patterns.verdict(folder) for patterns in inherited):
        inherited = []  # The user asked for this folder by name.
    return _walk(folder, [excluded] if excluded else [], inherited)


def _walk(folder: Path, excluded: Sequence[Patterns], inherited: Sequence[Patterns]) -> Iterator[Path]:
    ignored = [*_ignored_in(folder), *inherited]  # The nearest has the last word.
    for path in sorted(folder.iterdir()):
        verdicts = (patterns.verdict(path) for patterns in (*excluded, *ignored))
        if path.name.startswith(".") or next((v for v in verdicts if v is not None), False):
            continue
        if path.is_dir():
            if not path.is_symlink() and path.name != "node_modules":
                yield from _walk(path, excluded, ignored)
        elif (
            path.is_file()
            and suffix_of(path) in searched_suffixes()
            and not (is_lock_file(path) or is_our_copy(path) or structure_of(path, is_listed=True))
        ):
            yield path


def _ignored_in(folder: Path) -> list[Patterns]:
    file = folder / ".gitignore"
    if not file.is_file():
        return []
    try:
        return [Patterns(file.read_text("utf-8-sig", "replace").splitlines(), folder)]
    except InputError as error:
        raise InputError(str(error), file) from None
