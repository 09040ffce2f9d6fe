"""Showing Traditional text to a model that reads Simplified, and writing its fixes back in kind."""

from dataclasses import replace

from copygec.text.edits import Edit
from copygec.text.script import convert, han_only

_STANDARDS = "s2tw", "s2hk", "s2t"  # On a tie, the first.
_CORNERS, _CURLY = "「」『』", "“”‘’"
TO_CURLY, TO_CORNERS = str.maketrans(_CORNERS, _CURLY), str.maketrans(_CURLY, _CORNERS)


def traditional_lead(text: str) -> int:
    """How many more characters are only Traditional than only Simplified."""
    han = han_only(text)
    traditional = _differences(han, _in_place(han, "t2s"))
    # 后, 里 and 台 are Traditional characters too; those that are only Simplified are missing from Big5.
    outside_big5 = "".join(c for c in han if not c.encode("cp950", "ignore"))
    return traditional - _differences(outside_big5, _in_place(outside_big5, "s2t"))


class TraditionalText:
    def __init__(self, text: str) -> None:
        self._text = text
        self.simplified = _in_place(text, "tw2s")
        self._standard = min(
            _STANDARDS, key=lambda name: _differences(text, _in_place(self.simplified, name))
        )

    def restore(self, edit: Edit) -> Edit:
        """An edit of `simplified` as an edit of the text, in the variants that its writer uses."""
        original = self._text[edit.start : edit.end]
        own = dict(zip(edit.original, original, strict=True))  # Characters that only move keep their form.
        before = self.simplified[max(0, edit.start - 4) : edit.start]
        after = self.simplified[edit.end : edit.end + 4]
        in_context = _in_place(before + edit.replacement + after, self._standard)[len(before) :]
        replacement = "".join(
            own.get(c, converted) for c, converted in zip(edit.replacement, in_context, strict=False)
        )
        return replace(edit, original=original, replacement=replacement)


def _in_place(text: str, config: str) -> str:
    """Convert the Han characters, each to one character in the same place."""
    # opencc stops at a NUL and refuses a lone surrogate.
    safe = "".join(c if c.isprintable() else " " for c in text)
    converted = convert(safe, config)
    if len(converted) != len(text):
        converted = "".join(convert(c, config)[0] for c in safe)
    return "".join(new if new != shown else c for c, shown, new in zip(text, safe, converted, strict=True))


def _differences(a: str, b: str) -> int:
    return sum(x != y for x, y in zip(a, b, strict=True))
