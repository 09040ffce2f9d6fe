"""The prepared folder, which `data_prep` writes and training reads; docs/data.md describes it."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from copygec.errors import InputError
from copygec.store.dictionary import dictionary_lines
from copygec.text.files import atomic_path, read_lines
from copygec.text.table import Record

FORMAT = 1
"""The version of the folder's layout."""
_NATIVE_DEV = "native-dev.tsv"
_FILES = (
    "train.tsv",
    "train.corpus",
    "valid.tsv",
    "dev.tsv",
    "clean.txt",
    "valid.txt",
    "dict.txt",
    _NATIVE_DEV,
)


@dataclass
class Prepared:
    train: Sequence[tuple[str, str, str]]
    """A source, its target and the name of its corpus."""
    dev: Sequence[Sequence[str]]
    """A whole record: its source, then its references."""
    valid: Sequence[Sequence[str]]
    """The same, cut into sentences."""
    clean: Sequence[str]
    valid_clean: Sequence[str]
    clean_corpora: Sequence[str] = ()
    """The corpus of each clean sentence, where that is known."""
    native_dev: Sequence[Sequence[str]] = ()
    """As `dev`, by native writers. Without any, there is no file."""


def write_folder(
    folder: Path, data: Prepared, dictionary: Mapping[str, int], summary: Mapping[str, Any]
) -> dict[str, Any]:
    """Write every file and return the manifest. No file is replaced until all are written."""
    files: dict[str, Iterable[str]] = {
        "train.tsv": (f"{source}\t{target}" for source, target, _ in data.train),
        "train.corpus": (corpus for _, _, corpus in data.train),
        "valid.tsv": map("\t".join, data.valid),
        "dev.tsv": map("\t".join, data.dev),
        "clean.txt": data.clean,
        "valid.txt": data.valid_clean,
        "dict.txt": dictionary_lines(dictionary),
    }
    if data.native_dev:
        files[_NATIVE_DEV] = map("\t".join, data.native_dev)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            # The stack unwinds backwards, so the manifest lands last and vouches for the rest.
            manifest_path = stack.enter_context(atomic_path(folder / "manifest.json"))
            paths = {name: stack.enter_context(atomic_path(folder / name)) for name in files}
            lines = {name: _write(path, files[name]) for name, path in paths.items()}
            manifest = {"format": FORMAT, "digest": _digest(paths), "lines": lines, **summary}
            _write(manifest_path, [json.dumps(manifest, ensure_ascii=False, indent=2)])
            if not data.native_dev:  # An earlier run's, which these pairs may overlap.
                (folder / _NATIVE_DEV).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(error.strerror or str(error), folder) from None
    return manifest


def _write(path: Path, lines: Iterable[str]) -> int:
    count = 0
    # A corpus is named after its file, and a file's name need not be valid Unicode.
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for line in lines:
            file.write(line + "\n")
            count += 1
    return count


def dev_files(folder: Path) -> list[Path]:
    """The tables to fit a judge on: the learners' first, and then the native writers' if there is one."""
    native = folder / _NATIVE_DEV
    return [folder / "dev.tsv", *([native] if native.is_file() else [])]


def folder_digest(folder: Path) -> str:
    """The manifest's `digest`. It is read from the files, so it is true of any folder, even an edited one."""
    return _digest({name: folder / name for name in _FILES if (folder / name).is_file()})


def _digest(paths: Mapping[str, Path]) -> str:
    """The SHA-256 of what `sha256sum` prints for the files, in the order of their names."""
    listing = hashlib.sha256()
    for name in sorted(paths):
        with paths[name].open("rb") as file:
            listing.update(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}\n".encode())
    return listing.hexdigest()


def check_format(folder: Path) -> None:
    """Refuse data from a later release. A folder put together by hand needs no manifest."""
    path = folder / "manifest.json"
    if not path.exists():
        return
    try:
        version = json.loads("".join(read_lines(path)))["format"]
    except (json.JSONDecodeError, KeyError, TypeError):
        raise InputError("not a manifest that data_prep wrote; prepare the data again", path) from None
    if version != FORMAT:
        raise InputError(f"data format {version} is unknown to this copygec; upgrade it", path)


def build_dictionary(data: Prepared, size: int) -> dict[str, int]:
    """The most frequent characters of the training text, with their counts."""
    counts: Counter[str] = Counter()
    for source, target, _ in data.train:
        counts.update(source + target)
    for sentence in data.clean:
        counts.update(sentence)
    ranked = sorted((c for c in counts if not c.isspace()), key=lambda c: (-counts[c], c))
    return {character: counts[character] for character in ranked[:size]}


def read_sentences(path: str | Path, encoding: str | None = None) -> Iterator[Record]:
    """One sentence a line, each its own reference."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if sentence := line.strip():
            yield Record(number, sentence, (sentence,))


def clean_text_path(folder: Path, split: str) -> Path:
    return folder / ("clean.txt" if split == "train" else f"{split}.txt")
