"""Writing the fixes of a model, which reads the normal form of a text, in the text's own script."""

from dataclasses import replace

from copygec.text.edits import Edit
from copygec.text.normalisation import TO_CORNERS, TO_CURLY, normal_form
from copygec.text.script import convert_in_place

_STANDARDS = "s2tw", "s2hk", "s2t"  # On a tie, the first.
_CONTEXT = 4


class NormalisedText:
    def __init__(self, text: str, is_traditional: bool) -> None:
        self._text = text
        self.normal = normal_form(text, is_traditional)
        self._uses_corners = text.translate(TO_CURLY) != text or (is_traditional and "“" not in text)
        self._standard = min(_STANDARDS, key=self._differences) if is_traditional else None

    def _differences(self, standard: str) -> int:
        return sum(a != b for a, b in zip(self._text, convert_in_place(self.normal, standard), strict=True))

    def restore(self, edit: Edit) -> Edit:
        """An edit of `normal` as an edit of the text, in the variants that its writer uses."""
        original = self._text[edit.start : edit.end]
        own = dict(zip(edit.original, original, strict=True))  # Characters that only move keep their form.
        written = edit.replacement.translate(TO_CORNERS) if self._uses_corners else edit.replacement
        if self._standard:
            before = self.normal[max(0, edit.start - _CONTEXT) : edit.start]
            after = self.normal[edit.end : edit.end + _CONTEXT]
            written = convert_in_place(before + written + after, self._standard)[len(before) :]
        replacement = "".join(own.get(c, new) for c, new in zip(edit.replacement, written, strict=False))
        return replace(edit, original=original, replacement=replacement)
