"""Comments that turn checking off: for a stretch with `off` and `on`, or for one line with `ignore`."""

import re
from bisect import bisect_right

from copygec.errors import InputError
from copygec.text.files import line_starts

_COMMENT = re.compile(r"<!--\s*copygec(?:[:-]\s*|\s+)([\w-]+)\s*-->", re.IGNORECASE)
_NOT_MARKER = re.compile(r"[^\s>]")


class Switches:
    def __init__(self, source: str, name: str) -> None:
        self._source = source
        self._name = name
        self._starts = line_starts(source)
        self._flips: list[int] = []  # Checking goes off at the first of these offsets, on at the next, …
        self._ignored: set[int] = set()

    def read(self, start: int, end: int) -> None:
        """Obey the comments in a span that is known to be HTML, and not code. Give the spans in order."""
        for comment in _COMMENT.finditer(self._source, start, end):
            word, line = comment[1].lower(), self._line(comment.start())
            if word == "ignore":
                self._ignored.add(line if self._follows_text(comment.start()) else self._next(comment.end()))
            elif word not in ("off", "on"):
                raise InputError(f"a copygec comment says off, on or ignore, not {word!r}", self._name, line)
            elif (word == "on") == len(self._flips) % 2:
                self._flips.append(comment.end())

    def is_off(self, offset: int) -> bool:
        return bool(bisect_right(self._flips, offset) % 2) or self._line(offset) in self._ignored

    def _follows_text(self, offset: int) -> bool:
        return bool(_NOT_MARKER.search(self._source, self._starts[self._line(offset) - 1], offset))

    def _next(self, offset: int) -> int:
        """The line of whatever comes next. Formatters put a blank line after a comment."""
        following = _NOT_MARKER.search(self._source, offset)
        return self._line(following.start()) if following else 0

    def _line(self, offset: int) -> int:
        return bisect_right(self._starts, offset, hi=len(self._starts) - 1)
