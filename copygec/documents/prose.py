"""Prose gathered from among markup and line breaks, with the way back to the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from copygec.text.edits import Edit, Hint, classify
from copygec.text.glossary import GlossaryEdit

STAND_IN = "\ufffc"
"""Shown for a word that can't change, such as inline code."""

_BARE_BREAK = re.compile(r"[\s>]*")
_STOPS = tuple("。！？")
_NEAR = 8  # More spaces or closing marks than a text is likely to end with.


class Run(NamedTuple):
    """Editable text, `source[start:end]`. With `wraps`, only a line break parts it from the run before."""

    start: int
    end: int
    wraps: bool = False


class Prose:
    """The corrector reads `text`. Whatever lies between the runs in the source is hidden from it."""

    __slots__ = ("_ends", "_runs", "_starts", "text")

    def __init__(self, source: str, pieces: Iterable[Run | str]) -> None:
        """A piece that is a string is shown to the corrector, but has no place in the source."""
        self._runs: list[Run] = []
        self._starts: list[int] = []  # Of each run in `text`, as are the ends.
        self._ends: list[int] = []
        shown = []
        length = 0
        for piece in pieces:
            shown.append(piece if isinstance(piece, str) else source[piece.start : piece.end])
            start, length = length, length + len(shown[-1])
            if isinstance(piece, str) or start == length:
                continue
            if self._runs and self._runs[-1].end == piece.start and self._ends[-1] == start:
                self._runs[-1], self._ends[-1] = self._runs[-1]._replace(end=piece.end), length
            else:
                self._runs.append(piece)
                self._starts.append(start)
                self._ends.append(length)
        self.text = "".join(shown)

    @property
    def runs(self) -> list[Run]:
        return self._runs

    def finishes(self, edit: Edit) -> bool:
        """Whether the model would round off a fragment: add to its end, cut it, or change its last mark."""
        from copygec.grammar.explaining import RuleEdit

        if isinstance(edit, GlossaryEdit | RuleEdit):
            return False
        ending = self.text[max(0, edit.end - _NEAR) : edit.end]
        if self.text[edit.end : edit.end + _NEAR].strip() or ending.rstrip("”’」』）").endswith(_STOPS):
            return False
        return not (edit.original[-1:].isalnum() and edit.replacement[-1:].isalnum())

    def placings(self, edit: Edit) -> Iterator[list[Edit]]:
        """The ways to make an edit of `text` in the source, best first. None changes what is hidden."""
        if edit.start == edit.end:
            # At the edge of markup or a line, an insertion can join the text before it or the text after.
            for index in self._touching(edit.start):
                yield [self._in_source(index, edit, edit.start, edit.end, edit.replacement)]
            return
        spans = self._crossed(edit.start, edit.end)
        if not spans:
            return
        if edit.type == "W" and not all(self._runs[i].wraps for i, _, _ in spans[1:]):
            yield from self._moves(edit, spans[0], spans[-1])
            return
        # Each run gets as many characters as it loses, so that lines keep their lengths.
        parts = []
        for index, start, end in spans:
            share = edit.replacement[start - edit.start : None if end == edit.end else end - edit.start]
            if share != self.text[start:end]:
                parts.append(self._in_source(index, edit, start, end, share))
        yield parts

    def pieces(self, hint: Hint) -> list[Hint]:
        """A hint on `text` as hints on the source, one in each run."""
        pieces = []
        for index, start, end in self._crossed(hint.start, hint.end):
            shift = self._runs[index].start - self._starts[index]
            pieces.append(Hint(start + shift, end + shift, self.text[start:end], hint.confidence))
        return pieces

    def _crossed(self, start: int, end: int) -> list[tuple[int, int, int]]:
        """Each run's index and share of a span, or none if the span takes in a word that can't change."""
        crossed = range(bisect_right(self._ends, start), bisect_left(self._starts, end))
        spans = [(i, max(start, self._starts[i]), min(end, self._ends[i])) for i in crossed]
        return spans if sum(last - first for _, first, last in spans) == end - start else []

    def _moves(
        self, edit: Edit, first: tuple[int, int, int], last: tuple[int, int, int]
    ) -> Iterator[list[Edit]]:
        """Move the words at one end past the markup, so that a link or emphasis stays on its own words."""
        old, new = edit.original, edit.replacement
        for cut in (i for i in range(1, len(old)) if old[i:] + old[:i] == new):
            middle = edit.start + cut
            if middle <= first[2]:
                removal = self._in_source(first[0], edit, edit.start, middle, "")
                index = self._touching(edit.end)[-1]
                yield [removal, self._in_source(index, edit, edit.end, edit.end, old[:cut])]
            if middle >= last[1]:
                removal = self._in_source(last[0], edit, middle, edit.end, "")
                index = self._touching(edit.start)[0]
                yield [self._in_source(index, edit, edit.start, edit.start, old[cut:]), removal]

    def _touching(self, offset: int) -> range:
        return range(bisect_left(self._ends, offset), bisect_right(self._starts, offset))

    def _in_source(self, index: int, edit: Edit, start: int, end: int, replacement: str) -> Edit:
        shift = self._runs[index].start - self._starts[index]
        original = self.text[start:end]
        is_whole = (original, replacement) == (edit.original, edit.replacement)
        return replace(
            edit,
            start=start + shift,
            end=end + shift,
            original=original,
            replacement=replacement,
            type=edit.type if is_whole else classify(original, replacement),
        )


class ProseBuilder:
    """Gathers a format's pieces, in the order of the source, into one `Prose` after another."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._pieces: list[Run | str] = []
        self._last = ""  # The last character shown.
        self._wraps = False

    def text(self, start: int, end: int) -> None:
        """Editable text. Whatever has been passed over since the last piece is hidden markup."""
        if start < end:
            before = self._pieces[-1] if self._pieces else ""
            is_bare = isinstance(before, Run) and _BARE_BREAK.fullmatch(self._source, before.end, start)
            self._add(
                Run(start, end, self._wraps and bool(is_bare)), self._source[start], self._source[end - 1]
            )

    def show(self, text: str) -> None:
        """Text that is read, but can't change."""
        if text:
            self._add(text, text[0], text[-1])

    def wrap(self) -> None:
        """A line break that the sentence reads on through."""
        self._wraps = True

    def finish(self) -> Prose:
        prose = Prose(self._source, self._pieces)
        self._pieces, self._last, self._wraps = [], "", False
        return prose

    def _add(self, piece: Run | str, first: str, last: str) -> None:
        if self._wraps and self._last and (self._last + first).isascii():
            self._pieces.append(" ")  # English was broken at a space, and Chinese anywhere.
        self._pieces.append(piece)
        self._last, self._wraps = last, False
