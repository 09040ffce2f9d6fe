"""Han characters, and conversion between Traditional and Simplified script."""

import re
from collections.abc import Iterator
from functools import cache

from opencc import OpenCC

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The Han ranges, for use inside a regular expression's brackets."""

_NOT_HAN = re.compile(f"[^{HAN}]+")


def han_only(text: str) -> str:
    return _NOT_HAN.sub("", text)


@cache
def _converter(config: str) -> OpenCC:
    return OpenCC(config)


def convert(text: str, config: str) -> str:
    """Convert by one of opencc's configurations, such as "s2tw"."""
    return str(_converter(config).convert(text))


def to_simplified(text: str) -> str:
    """Convert Traditional script, Taiwan's variant characters included (看著 becomes 看着)."""
    return convert(text, "tw2s")


def convert_in_place(text: str, config: str) -> str:
    """As `convert`, but each character becomes one character, in the same place."""
    # opencc stops at a NUL and refuses a lone surrogate.
    safe = text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
    converted = convert(safe, config)
    if len(converted) != len(text):
        converted = "".join(convert(c, config)[0] for c in safe)
    return "".join(new if new != shown else c for c, shown, new in zip(text, safe, converted, strict=True))


def traditional_lead(text: str) -> int:
    """How many more characters are only Traditional than only Simplified."""
    traditional, simplified = simplified_forms(), simplified_only()
    return sum((ord(character) in traditional) - (character in simplified) for character in text)


def lines_with_script(text: str, script: str) -> Iterator[tuple[int, str, bool]]:
    """Each line's offset, the line, and whether it is Traditional.

    A line that is the same in both scripts gets `script`, and "auto" stands for that of the whole text.
    """
    lines = text.splitlines(keepends=True)
    leads = [traditional_lead(line) for line in lines]
    overall = {"auto": sum(leads), "simplified": -1, "traditional": 1}[script]
    offset = 0
    for line, lead in zip(lines, leads, strict=True):
        yield offset, line, (lead or overall) > 0
        offset += len(line)


@cache
def simplified_forms() -> dict[int, str]:
    """For `str.translate`: the Traditional characters for which Simplified text has no use."""
    simplified = _characters_in("gb2312") - {"後"}
    others = [c for c in _common_characters() if c not in simplified]
    converted = to_simplified("\n".join(others)).split("\n")
    return {ord(old): new for old, new in zip(others, converted, strict=True) if new in simplified}


@cache
def simplified_only() -> frozenset[str]:
    """后, 里 and 台 are Traditional characters too; those that are only Simplified are missing from Big5."""
    return _characters_in("gb2312") - _characters_in("cp950")


def _characters_in(encoding: str) -> frozenset[str]:
    return frozenset(_common_characters().encode(encoding, "ignore").decode(encoding))


def _common_characters() -> str:
    return "".join(map(chr, range(0x4E00, 0xA000)))
