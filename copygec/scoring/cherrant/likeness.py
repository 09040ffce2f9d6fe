"""What it costs to substitute one character for another, where an insertion or a deletion costs `UNIT`.

ChERRANT also looks at shapes and a thesaurus, which can't be shipped. These prices were chosen to
agree with its alignments without them.
"""

import unicodedata
from functools import cache

from copygec.text.readings import readings

UNIT = 1000

_SAME_READING = 917
_TWO_MARKS = 1166
_UNRELATED = 1417
_MARK_AND_LETTER = 1666


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


@cache
def _traits(character: str) -> tuple[bool, frozenset[str]]:
    """Whether it is a punctuation mark, and all its toneless readings."""
    return is_mark(character), frozenset(readings(character, most=None))


def substitution_cost(one: str, other: str) -> int:
    (mark, sounds), (other_mark, other_sounds) = _traits(one), _traits(other)
    if mark or other_mark:
        return _TWO_MARKS if mark and other_mark else _MARK_AND_LETTER
    return _UNRELATED if sounds.isdisjoint(other_sounds) else _SAME_READING
