"""What it costs to substitute one character for another, where an insertion or a deletion costs `UNIT`.

ChERRANT also looks at shapes and a thesaurus, which can't be shipped. These prices were chosen to
agree with its alignments without them.
"""

import runpy
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

UNIT = 1000

_SAME_READING = 917
_TWO_MARKS = 1166
_UNRELATED = 1417
_MARK_AND_LETTER = 1666
_TONES = "\u0304\u0301\u030c\u0300"


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


@cache
def _readings() -> dict[int, str]:
    """pypinyin's table of characters. Importing the package would spend 0.3 s on phrases we don't use."""
    package = find_spec("pypinyin")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'pypinyin'")
    return runpy.run_path(str(Path(package.origin).with_name("pinyin_dict.py")))["pinyin_dict"]


@cache
def _traits(character: str) -> tuple[bool, frozenset[str]]:
    """Whether it is a punctuation mark, and its toneless readings."""
    readings = unicodedata.normalize("NFD", _readings().get(ord(character), ""))
    toneless = "".join(letter for letter in readings if letter not in _TONES)
    return is_mark(character), frozenset(toneless.split(",") if toneless else ())


def substitution_cost(one: str, other: str) -> int:
    (mark, readings), (other_mark, other_readings) = _traits(one), _traits(other)
    if mark or other_mark:
        return _TWO_MARKS if mark and other_mark else _MARK_AND_LETTER
    return _UNRELATED if readings.isdisjoint(other_readings) else _SAME_READING
