"""Han characters, and conversion between Traditional and Simplified script."""

import re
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
