"""Reading the folder that `data_prep` writes; docs/data.md describes it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from copygec.text.files import read_lines
from copygec.text.table import split_cells

FORMAT = 1


class Record(NamedTuple):
    line: int
    source: str
    references: tuple[str, ...]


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


def read_characters(path: Path) -> list[str]:
    """The characters of a dict.txt, most frequent first."""
    characters: dict[str, None] = {}
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        character, _, count = line.strip().partition(" ")
        if len(character) != 1 or not count.isdigit() or character in characters:
            raise InputError("expected a new character, a space and a count", path, number)
        characters[character] = None
    if not characters:
        raise InputError("the dictionary is empty", path)
    return list(characters)


def read_pairs(path: Path) -> Iterator[Record]:
    """Lines of a source and its references, split by tabs."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        source, *references = split_cells(line)
        if not references:
            raise InputError(
                "expected a source, a tab and a target; is a record broken in two?", path, number
            )
        yield Record(number, source, tuple(filter(str.strip, references)) or ("",))


def read_sentences(path: str | Path, encoding: str | None = None) -> Iterator[Record]:
    """One sentence a line, each its own reference."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if sentence := line.strip():
            yield Record(number, sentence, (sentence,))


def clean_text_path(folder: Path, split: str) -> Path:
    return folder / ("clean.txt" if split == "train" else f"{split}.txt")


def correct_sentences(folder: Path) -> Iterator[str]:
    """All the correct text that there is to train on: the clean sentences and the pairs' targets."""
    for name, read in ("clean.txt", read_sentences), ("train.tsv", read_pairs):
        if (folder / name).exists():
            yield from (record.references[0] for record in read(folder / name))
