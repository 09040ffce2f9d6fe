"""dict.txt, which a model's folder and a prepared one both hold."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from copygec.errors import InputError
from copygec.text.files import read_lines

# fairseq-preprocess rounds a dictionary's size up with these, and they stand for no character.
is_padding = re.compile(r"madeupword[0-9]+").fullmatch


def write_dictionary(path: Path, dictionary: Mapping[str, int]) -> None:
    path.write_text("".join(f"{line}\n" for line in dictionary_lines(dictionary)), "utf-8", newline="\n")


def dictionary_lines(dictionary: Mapping[str, int]) -> Iterator[str]:
    return (f"{symbol} {count}" for symbol, count in dictionary.items())


def read_dictionary(path: Path) -> dict[str, int]:
    """The entries of a dict.txt in fairseq's form, in order, with any padding that fairseq added."""
    entries: dict[str, int] = {}
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        symbol, _, count = line.strip(" \t").rpartition(" ")
        if not (len(symbol) == 1 or is_padding(symbol)) or not re.fullmatch("[0-9]{1,18}", count):
            raise InputError("expected a character, a space and its count", path, number)
        if symbol in entries:
            raise InputError(f"{symbol} is listed twice", path, number)
        entries[symbol] = int(count)
    if all(map(is_padding, entries)):
        raise InputError("the dictionary is empty", path)
    return entries


def read_characters(path: Path) -> list[str]:
    """The characters of a dict.txt, most frequent first."""
    return [symbol for symbol in read_dictionary(path) if len(symbol) == 1]
