"""Brackets and straight quotation marks, of which a pair changes whole or not at all."""

import re
from collections.abc import Iterator, Sequence

from copygec.text.edits import Edit
from copygec.text.glossary import GlossaryEdit

_MARK = re.compile(r'[()（）"\n]')
_ASCII_HALVES = ("(", ")", '"')


def without_lone_halves(text: str, edits: Sequence[Edit]) -> list[Edit]:
    """`edits`, less those that would widen one mark of a pair and leave the other, as in an address."""
    halves = {e.start: e for e in edits if e.original in _ASCII_HALVES and not isinstance(e, GlossaryEdit)}
    lone = {
        halves[one]
        for pair in (_pairs(text) if halves else ())
        for one, other in (pair, pair[::-1])
        if one in halves and other not in halves and text[other].isascii()
    }
    return [edit for edit in edits if edit not in lone]


def _pairs(text: str) -> Iterator[tuple[int, int]]:
    brackets: list[int] = []
    quotes: list[int] = []
    for found in _MARK.finditer(text):
        mark = found[0]
        waiting = quotes if mark == '"' else brackets
        if mark == "\n":
            brackets, quotes = [], []
        elif waiting and mark not in "(（":
            yield waiting.pop(), found.start()
        elif mark not in ")）":
            waiting.append(found.start())
