"""What may be edited.

The model may edit Han characters, Chinese punctuation, and an ASCII mark between Han characters. A rule names
what it changes, and so may edit anything but addresses, kept words and hidden markup.
"""

import re
import unicodedata

from copygec.text.addresses import addresses
from copygec.text.edits import Edit, Hint
from copygec.text.phrases import Phrases
from copygec.text.script import HAN

_PUNCTUATION = "，。、；：？！“”‘’（）《》〈〉【】「」『』…—·"
_WRITABLE = re.compile(f"[{HAN}{_PUNCTUATION}]*")
# Not ASCII quotes or brackets: the other of the pair may be out of reach.
_EDITABLE = re.compile(f"[{HAN}{_PUNCTUATION}]+|(?<=[{HAN}])[,.;:?!](?=[{HAN}])")
_WORD = "A-Za-z0-9Ａ-Ｚａ-ｚ０-９"
_FOREIGN = re.compile(f"(?<=[{_WORD}])[’‘·—：](?=[{_WORD}])")  # don’t, 3：30
_JOINED = re.compile(f"[{_WORD}]{{2}}")
_HAN = re.compile(f"[{HAN}]")


class Protection:
    def __init__(self, text: str, *keep: Phrases) -> None:
        """`keep` holds words that must stay whole wherever they occur."""
        self._text = text
        self._editable = bytearray(len(text))
        self._protected = bytearray(len(text))
        self._sealed = bytearray(len(text) + 1)  # Gaps where nothing may be inserted.
        for match in _EDITABLE.finditer(text):
            self._editable[match.start() : match.end()] = b"\1" * len(match[0])
        for match in _FOREIGN.finditer(text):
            self._protect(*match.span())
        for span in addresses(text):
            self._protect(*span)
        for phrases in keep:
            for span in phrases.spans(text):
                self._protect(*span)
        for i, character in enumerate(text):
            if character == "\ufffc":  # It stands for code, or other markup.
                self._protect(i, i + 1)
            elif i and unicodedata.category(character) in ("Mn", "Me"):  # A variation selector or an accent.
                self._protect(i - 1, i + 1)

    def _protect(self, start: int, end: int) -> None:
        self._editable[start:end] = bytes(end - start)
        self._protected[start:end] = b"\1" * (end - start)
        self._sealed[start + 1 : end] = b"\1" * (end - start - 1)

    def is_open(self, start: int, end: int) -> bool:
        """Whether nothing in this span is protected."""
        return all(self._editable[start:end])

    def allows_rule(self, mark: Edit | Hint) -> bool:
        """Whether a rule's edit or hint may stand. Words may move past protected text, which stays whole."""
        start, end = mark.start, mark.end
        if self._sealed[start] or self._sealed[end]:
            return False
        first, last = self._protected.find(1, start, end), self._protected.rfind(1, start, end)
        if first < 0 or isinstance(mark, Hint):
            return first < 0
        return mark.type == "W" and self._text[first : last + 1] in mark.replacement

    def allows(self, edit: Edit) -> bool:
        if edit.original == edit.replacement or not _WRITABLE.fullmatch(edit.replacement):
            return False
        if self._sealed[edit.start] or not self.is_open(edit.start, edit.end):
            return False
        if not edit.replacement and _JOINED.match(
            self._text[edit.start - 1 : edit.start] + self._text[edit.end : edit.end + 1]
        ):
            return False  # 3到5 must not become 35.
        # Punctuation among English words or digits is not Chinese text.
        around = self._text[max(0, edit.start - 2) : edit.end + 2]
        touched = range(max(0, edit.start - 1), min(edit.end + 1, len(self._text)))
        return bool(_HAN.search(around)) and any(self._editable[i] for i in touched)
