"""Looking for the public corpora in a folder, and saying which were found."""

import zipfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from copygec.errors import InputError
from data_prep.corpora import CORPORA, Corpus, repository_of
from data_prep.formats import Input, Inputs
from data_prep.readers.published import File

Found = dict[Corpus, list[Input]]


def find_corpora(folder: Path) -> Found:
    """The files of every corpus; one that is absent has none."""
    if not folder.is_dir():
        raise InputError("no such folder", folder)
    found: Found = {corpus: [] for corpus in CORPORA}
    claimed: set[str] = set()
    for corpus in sorted(CORPORA, key=lambda corpus: corpus.is_extra):
        for place in corpus.places:
            files = [file for pattern in place.split("|") for file in _matches(folder, pattern)]
            files = [file for file in files if file.name not in corpus.leave]
            if corpus.is_extra:
                files = [file for file in files if str(file) not in claimed]
            if corpus.is_extra and corpus.role != "test":
                files = [file for file in files if not file.stem.endswith(("-dev", "-test"))]
            if files:
                found[corpus] = [_input(corpus, place, file) for file in files]
                claimed.update(map(str, files))
                break
    if not claimed:
        raise InputError("holds no known corpus; add --fetch to clone them there", folder)
    return found


def _input(corpus: Corpus, place: str, file: File) -> Input:
    if not repository_of(place):
        return Input(corpus.format, file, corpus.renamed)
    beside = tuple(Path(str(file)).with_name(name) for name in corpus.beside)
    return Input(corpus.cloned_format or corpus.format, file, corpus.renamed, beside)


def _matches(folder: Path, pattern: str) -> list[File]:
    outer, _, member = pattern.partition(":")
    paths = [path for path in sorted(folder.glob(outer)) if path.is_file()]
    files: list[File] = [file for path in paths for file in (_members(path, member) if member else [path])]
    # macOS leaves a "._" file beside each one that it copies or packs.
    return [file for file in files if not file.name.startswith(".")]


def _members(path: Path, pattern: str) -> list[File]:
    """The files of that name in an archive, at any depth. They are read without being unpacked."""
    try:
        archive = zipfile.ZipFile(path)
    except (OSError, zipfile.BadZipFile):
        raise InputError(
            "isn't a whole zip archive; clone it again, or run `git lfs pull` there", path
        ) from None
    members = (zipfile.Path(archive, name) for name in sorted(archive.namelist()))
    return [member for member in members if member.is_file() and fnmatchcase(member.name, pattern)]


def in_roles(found: Found) -> Inputs:
    inputs = Inputs()
    for corpus, files in found.items():
        getattr(inputs, corpus.role).extend(files)
    return inputs


def _role(corpus: Corpus) -> str:
    return corpus.role.removeprefix("native_").ljust(5)


def listing(found: Found, folder: Path) -> Iterator[str]:
    for corpus, files in found.items():
        if files:
            first = Path(str(files[0].path)).relative_to(folder)
            more = f" and {len(files) - 1} more" if files[1:] else ""
            yield f"found   {_role(corpus)}  {corpus.name}: {first.as_posix()}{more}"
    for corpus, files in found.items():
        if not files and not corpus.is_extra:
            place = corpus.cloned_place or ""
            name, _, inside = place.partition("|")[0].partition("/")
            hint = f"{name} lacks {inside}" if (folder / name).is_dir() else f"clone {repository_of(place)}"
            risk = "" if corpus.role in ("train", "clean") else "; its text can't be kept out of training"
            yield f"absent  {_role(corpus)}  {corpus.name}: {hint}{risk}"
