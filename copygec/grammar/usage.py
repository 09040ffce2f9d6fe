"""Telling two words apart, by the notes in `usage.toml` on how each is used."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import product

from copygec.grammar.fix import Finding, Fix
from copygec.grammar.lexicon import word_list
from copygec.grammar.rule import Reason

# The two words may share this many characters on either side of the edit, as 经验 and 经历 share one.
_SHARED = 2


@cache
def word_tables(name: str) -> dict[str, dict[str, list[str]]]:
    """A file's notes in both languages, by table and then by word. A key may list several words."""
    tables = tomllib.loads((files("copygec.grammar") / name).read_text("utf-8"))
    return {
        heading: {word: note for words, note in table.items() for word in words.split()}
        for heading, table in tables.items()
    }


def notes_on(word: str) -> list[list[str]]:
    """A word has a note, in both languages, for each table that it is in."""
    return [notes[word] for notes in word_tables("usage.toml").values() if word in notes]


def _contrast(wrong: str, right: str) -> Reason | None:
    shorter, longer = sorted((wrong, right), key=len)
    if shorter in longer and shorter in word_list("MANY_SENSES"):
        return None
    for point, notes in word_tables("usage.toml").items():
        if wrong in notes and right in notes and notes[wrong] != notes[right]:
            (wrong_zh, wrong_en), (right_zh, right_en) = notes[wrong], notes[right]
            return Reason(
                point,
                f"{{wrong}}{wrong_zh}；{{right}}{right_zh}。",
                f"{{wrong}} {wrong_en}, while {{right}} {right_en}.",
            )
    return None


def by_usage(fix: Fix) -> Finding | None:
    """The notes on the word that was written and the word that is needed, if both are in one table."""
    edges = {0, *(word.end for word in fix.words)}
    starts = range(max(0, fix.start - _SHARED), fix.start + 1)
    ends = range(min(len(fix.right), fix.end + _SHARED), fix.end - 1, -1)
    for start, end in product(starts, ends):
        wrong, right = fix.wrong[fix.in_wrong(start, end)], fix.right[start:end]
        # A single character may be a part of another word. Longer words are also found inside phrases.
        is_whole = {start, end} <= edges or len(wrong) == len(right) > 1
        if is_whole and (reason := _contrast(wrong, right)):
            return fix.finding(reason, start, end)
    return None
