"""A Word paragraph's text, with the elements that it came from and the places where it may change."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from copygec.documents.word.markup import Element


class Stretch(NamedTuple):
    """The text of one `w:t` that may be edited, as offsets in its paragraph."""

    start: int
    end: int
    element: Element
    # Some places can't hold a comment. The comment then goes on `host`, or is left out without one.
    takes_comments: bool
    host: Element | None


@dataclass(slots=True)
class Paragraph:
    part: str
    anchor: Element | None = None  # The paragraph itself, or else the host of its comments.
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    stretches: list[Stretch] = field(default_factory=list)
    # The offsets that border on something unread, such as hidden text or an equation, in order.
    borders: list[int] = field(default_factory=list)
    # A text box is stored twice, for new and for old programs. These are this paragraph's other copies.
    twins: list["Paragraph"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self.length += len(text)

    def add_unread(self, stand_in: str = "") -> None:
        self.borders += self.length, self.length + len(stand_in)
        self.add(stand_in)

    def under(self, start: int, end: int) -> list[Stretch]:
        """The stretches that an edit of a span would change, or none if it may not be made.

        The model can't judge words next to something that it hasn't seen, so nothing may change there.
        """
        if bisect_left(self.borders, start) < bisect_right(self.borders, end):
            return []
        if start == end:
            # An insertion takes the formatting of the character before it, as typing there would.
            return self._covering(start - 1, start) or self._covering(start, start + 1)
        return self._covering(start, end)

    def overlapping(self, start: int, end: int) -> list[Stretch]:
        first = bisect_right(self.stretches, start, key=lambda stretch: stretch.end)
        return self.stretches[first : bisect_left(self.stretches, end, key=lambda stretch: stretch.start)]

    def _covering(self, start: int, end: int) -> list[Stretch]:
        found = self.overlapping(start, end)
        covered = sum(min(stretch.end, end) - max(stretch.start, start) for stretch in found)
        return found if covered == end - start else []
