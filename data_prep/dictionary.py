"""fairseq's dictionary: a line of `character count` for each character."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from copygec.errors import InputError
from copygec.text.files import read_lines


def build_dictionary(texts: Iterable[str], size: int) -> list[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(text)
    ranked = sorted((c for c in counts if not c.isspace()), key=lambda c: (-counts[c], c))
    return [f"{character} {counts[character]}" for character in ranked[:size]]


def read_dictionary(path: Path) -> list[str]:
    """The entries of an existing dictionary, checked now so that training doesn't fail on them later."""
    entries: dict[str, str] = {}
    # fairseq reads and writes dictionaries as UTF-8 alone.
    for number, line in enumerate(read_lines(path, "utf-8"), 1):
        if not line.strip():
            continue
        symbol, _, count = line.rstrip().rpartition(" ")
        if not symbol or not count.isdecimal():
            raise InputError("expected a character, a space and its count", path, number)
        if symbol in entries:
            raise InputError(f"{symbol} is listed twice", path, number)
        entries[symbol] = count
    if not entries:
        raise InputError("the dictionary is empty", path)
    return [f"{symbol} {count}" for symbol, count in entries.items()]
