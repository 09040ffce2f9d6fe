"""The user's own rules over the model's edits: kept words, a glossary, and the grammar points wanted."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from copygec.errors import InputError
from copygec.grammar.explaining import explain
from copygec.grammar.table import POINTS, select_points
from copygec.text.addresses import addresses
from copygec.text.edits import Edit
from copygec.text.glossary import Glossary
from copygec.text.phrases import Phrases
from copygec.text.protection import Protection

_TITLE = re.compile("《[^《》\n]*》")


@dataclass(frozen=True)
class HouseRules:
    keep: Phrases = field(default_factory=Phrases)
    glossary: Glossary | None = None
    points: frozenset[str] | None = None  # None for all of them.

    @classmethod
    def make(
        cls, keep: Phrases, glossary: Mapping[str, str] | None, only: Iterable[str], ignore: Iterable[str]
    ) -> "HouseRules":
        if isinstance(only, str) or isinstance(ignore, str):
            raise InputError("only and ignore take a list of points or groups, not one string")
        wanted, unwanted = select_points(only), select_points(ignore)
        points = (wanted or frozenset(POINTS)) - unwanted if wanted or unwanted else None
        # `only` narrows the model's edits. The user's own pairs go only if they are ignored by name.
        return cls(keep, Glossary(glossary) if glossary and "glossary" not in ignore else None, points)

    def protection(self, text: str) -> Protection:
        """The model may undo no kept word, and none of the glossary's right terms."""
        return Protection(text, self.keep, self.glossary.right if self.glossary else Phrases())

    def apply(self, text: str, edits: list[Edit], threshold: float, script: str) -> list[Edit]:
        """The model's edits that the rules let through, with the glossary's among them."""
        if edits:
            titles = [match.span() for match in _TITLE.finditer(text)]
            edits = [edit for edit in edits if self._wants(text, edit, _meets(titles, edit), threshold)]
        if not self.glossary:
            return edits
        taken = bytearray(len(text))
        for start, end in *addresses(text), *self.keep.spans(text):
            taken[start:end] = b"\1" * (end - start)
        own = list(self.glossary.edits(text, script, lambda start, end: not any(taken[start:end])))
        spans = [(edit.start, edit.end) for edit in own]
        # The model judged the neighbours of a wrong term by that term, so its edits there go too.
        others = [edit for edit in edits if not _meets(spans, edit, margin=1)]
        return sorted(own + others, key=lambda edit: edit.start)

    def _wants(self, text: str, edit: Edit, in_title: bool, threshold: float) -> bool:
        if self.points is None and not in_title:
            return True
        point = POINTS[explain(text, edit).point]
        # A title is a name, and is often odd on purpose.
        if in_title and (point.group != "spelling" or edit.confidence < (1 + threshold) / 2):
            return False
        return self.points is None or point.id in self.points


def _meets(spans: list[tuple[int, int]], edit: Edit, margin: int = 0) -> bool:
    """Whether an edit reaches into one of the spans, which are in order. A margin of 1 counts touching."""
    index = bisect_right(spans, edit.start - margin, key=lambda span: span[1])
    return index < len(spans) and spans[index][0] < edit.end + margin
