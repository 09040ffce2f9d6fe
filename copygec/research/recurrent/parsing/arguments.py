"""Argument identification: entities and numbers become typed, numbered markers, such as c0, and come back."""

from collections import Counter
from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from copygec.research.recurrent.parsing.questions import NUMBER, words
from copygec.text.files import read_lines
from copygec.text.table import split_cells

_ANY_NUMBER = "#"


class Entry(NamedTuple):
    type: str
    constant: str


class Lexicon:
    def __init__(self, entries: Mapping[tuple[str, ...], Entry]) -> None:
        self._entries = {(_ANY_NUMBER,): Entry("num", _ANY_NUMBER), **entries}
        self._longest = max(map(len, self._entries))

    @classmethod
    def read(cls, path: Path) -> "Lexicon":
        """Lines of a phrase, its type and, if it isn't the phrase joined by `_`, its constant."""
        entries: dict[tuple[str, ...], Entry] = {}
        for number, line in enumerate(read_lines(path), 1):
            if not line.strip():
                continue
            text, *cells = (cell.strip() for cell in split_cells(line.strip()))
            phrase = tuple(words(text))
            if not (phrase and 0 < len(cells) <= 2 and cells[0].isidentifier() and cells[0].islower()):
                cause = "expected a phrase, a tab, a type in lower case and, after a tab, perhaps a constant"
                raise InputError(cause, path, number)
            if _ANY_NUMBER in phrase[1:]:
                raise InputError(f"{_ANY_NUMBER} must be the first word of its phrase", path, number)
            usual = _ANY_NUMBER if phrase[0] == _ANY_NUMBER else "_".join(phrase)
            entry = Entry(cells[0], cells[1] if cells[1:] else usual)
            if entries.setdefault(phrase, entry) != entry:
                raise InputError(f"{text} is listed above with another meaning", path, number)
        return cls(entries)

    def identify(
        self, question: list[str], known: Container[str] | None = None
    ) -> tuple[list[str], dict[str, str]]:
        """The masked question, and each marker's constant. The longest phrase wins.

        `known` is a model's words. They tell whether its corpus left a type's marker unnumbered, as JOBS does
        num_salary, or never masked that type.
        """
        masked: list[str] = []
        markers: dict[Entry, str] = {}
        counts: Counter[str] = Counter()
        position = 0
        while position < len(question):
            length, entry = self._match(question[position : position + self._longest])
            is_bare = entry and known is not None and f"{entry.type}0" not in known
            if entry and is_bare and entry.type not in (known or ()):
                length, entry = 1, None
            if entry and entry not in markers:
                number = "" if is_bare and not counts[entry.type] else counts[entry.type]
                markers[entry] = f"{entry.type}{number}"
                counts[entry.type] += 1
            masked.append(markers[entry] if entry else question[position])
            position += length
        return masked, {marker: entry.constant for entry, marker in markers.items()}

    def _match(self, ahead: list[str]) -> tuple[int, Entry | None]:
        """How many words the next argument takes. The words after a number only choose its type."""
        for length in range(len(ahead), 0, -1):
            if ahead[0] != _ANY_NUMBER and (entry := self._entries.get(tuple(ahead[:length]))):
                return length, entry
            if NUMBER.fullmatch(ahead[0]) and (entry := self._entries.get((_ANY_NUMBER, *ahead[1:length]))):
                return 1, Entry(entry.type, entry.constant.replace(_ANY_NUMBER, ahead[0]))
        return 1, None
