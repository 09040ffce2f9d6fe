"""Edits that could change what a sentence says need far more evidence than others.

A needless 了 costs the reader nothing, but a lost 不 or 五次 changes the meaning, and the result still reads
well. So an edit's confidence is the model's probability raised to a power that grows with what it risks.

A long sentence has more places for a false alarm, so the power also grows with the square root of its length.
The powers were chosen on the development sets.
"""

import math
import re
from collections import Counter

from copygec.text.edits import Edit
from copygec.text.script import han_only

_GRAVE, _LOSS, _GUESS = 8, 3, 2
_MOVE = 0.5  # A move's probability is a product over every character that it passes, and so runs low.
_SHORTEST, _USUAL = 15, 30
_NEGATION = re.compile("[不没别未无]|非(?!常)")
_NUMERAL = re.compile("[二两三四五六七八九十百千万亿零半]|一(?=[年月天岁次遍点号百千万亿半])")
# Words that carry grammar rather than content. Learners most often add one of these needlessly.
_LIGHT = re.compile(
    "因为|所以|但是|可是|虽然|而且|然后|如果|的话|已经|正在|可以|应该|非常|比较|时候|对于|关于|为了|起来|出来|"
    "一[个些下点种直起定样]?|[这那][个些种样么]?|[我你他她它]们?|"
    "[的地得了着过是在有会要能把被给对向从跟和与及或而就才也都还又再很太更最挺们个之所以于为上下里中内来去到"
    "吗呢吧啊呀儿子时后面让使将并且却则但]"
)
_CONTEXT = 6


def caution(source: str, edit: Edit) -> float | None:
    """The power for `edit` of the sentence `source`, or None if no evidence is enough."""
    if (risk := _risk(source, edit)) is None:
        return None
    scale = math.sqrt(max(len(source), _SHORTEST) / _USUAL)
    return risk * (max(scale, 1) if risk >= _LOSS else scale)


def content(text: str) -> str:
    """The characters that are neither grammar nor negation."""
    return han_only(_NEGATION.sub("", _LIGHT.sub("", text)))


def _risk(source: str, edit: Edit) -> float | None:
    before, after = source[max(0, edit.start - _CONTEXT) : edit.start], source[edit.end : edit.end + _CONTEXT]
    old, new = before + edit.original + after, before + edit.replacement + after
    if _stutters(new) > _stutters(old):
        return None
    if not after and edit.replacement.endswith(("。", "！", "？")) and source[-1].isalnum():
        return None  # A line with no final mark may be a heading, a subtitle or a post.
    if edit.type == "R" and edit.original in (before[-len(edit.original) :], after[: len(edit.original)]):
        return 1  # The other copy stays.
    is_respelling = len(edit.original) == len(edit.replacement)
    if len(_NEGATION.findall(old)) != len(_NEGATION.findall(new)) or _numerals(old) - _numerals(new):
        return _LOSS if is_respelling and not _NUMERAL.search(edit.replacement) else _GRAVE
    loses, gains = _drops(edit.original, edit.replacement), _drops(edit.replacement, edit.original)
    if loses and len(han_only(edit.original)) - len(han_only(edit.replacement)) > 1:
        return _GRAVE
    if (loses or gains) and not is_respelling:
        return _GUESS if gains else _LOSS
    is_move = not loses and not gains and min(len(edit.original), len(edit.replacement)) > 3
    return _MOVE if is_move else 1


def _drops(old: str, new: str) -> bool:
    """Whether `old` has content that `new` lacks."""
    return not (Counter(old) - Counter(new)).keys().isdisjoint(content(old))


def _stutters(text: str) -> int:
    """A decoder that loses its place writes a character three times, or a phrase twice."""
    return len(re.findall(r"(?=(\w)\1\1|(\w{3,})\2)", text))


def _numerals(text: str) -> Counter[str]:
    return Counter(_NUMERAL.findall(text.replace("两", "二")))
