"""How characters sound, in pinyin without tones."""

import re
from functools import cache

INTERCHANGEABLE = frozenset("他她它")
"""These sound the same, and one for another is seldom wrong in a sentence alone."""

# Later readings in pypinyin's lists are archaic or local.
_MOST_READINGS = 2
_BLURRED = re.compile("(?<=^[zcs])h|(?<=[aei]n)g$")


@cache
def readings(character: str, most: int | None = _MOST_READINGS) -> tuple[str, ...]:
    """The commonest first. Anything but a Han character has none."""
    from pypinyin import Style, pinyin  # It takes a second, which most commands need not pay.

    found = pinyin(character, Style.NORMAL, heteronym=True, errors="ignore")
    return tuple(found[0][:most]) if found else ()


def blurred(reading: str) -> str:
    """The reading as many speakers type it, with z for zh, c for ch, s for sh, n for ng and l for n."""
    reading = _BLURRED.sub("", reading)
    return "l" + reading[1:] if reading.startswith("n") else reading


@cache
def sounds(character: str) -> frozenset[str]:
    """Two characters that share one of these are easily typed for each other."""
    return frozenset(map(blurred, readings(character)))
