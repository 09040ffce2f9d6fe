"""What the summary says: counts for each essay and each grammar point, with a few examples of each point."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from copygec.correction.record import Correction
from copygec.grammar.explaining import explain
from copygec.text.edits import Edit
from copygec.text.sentences import sentence_ends

_EXAMPLES = 3
_CONTEXT = 18  # Characters on each side of an example's edit, at most.


class Example(NamedTuple):
    essay: str
    before: str
    edit: Edit
    after: str
    reason: str
    is_crowded: bool  # Another error shows beside this one, and would distract from it.


@dataclass
class Row:
    """An essay. `characters` leaves out whitespace, and is None if the essay couldn't be marked."""

    name: str
    copy: str = ""
    characters: int | None = None
    points: Counter[str] = field(default_factory=Counter)
    note: str = ""

    @property
    def edits(self) -> int:
        return self.points.total()

    def per_100(self, count: int) -> float:
        return 100 * count / self.characters if self.characters else 0.0


class Tally:
    """It keeps no essay's text but the examples, so a larger class adds only a row for each essay."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.rows: list[Row] = []
        self.examples: dict[str, list[Example]] = defaultdict(list)

    @property
    def marked(self) -> list[Row]:
        return [row for row in self.rows if row.characters is not None]

    def whole_class(self) -> Row:
        points = sum((row.points for row in self.rows), Counter[str]())
        return Row("", characters=sum(row.characters or 0 for row in self.rows), points=points)

    def add(self, name: str, copy: str, corrections: Iterable[Correction], note: str = "") -> None:
        points: Counter[str] = Counter()
        characters = 0
        for correction in corrections:
            source = correction.source
            characters += sum(map(len, source.split())) - source.count("\ufffc")
            ends = sentence_ends(source) if correction.edits else []
            for index, edit in enumerate(correction.edits):
                why = explain(source, edit)
                points[why.point] += 1
                self._offer(why.point, _example(name, correction, index, ends, why.reason(self.language)))
        self.rows.append(Row(name, copy, characters, points, note))

    def add_unmarked(self, name: str, cause: str) -> None:
        self.rows.append(Row(name, note=cause))

    def _offer(self, point: str, example: Example) -> None:
        """Keep the clearest and surest examples, from different essays and of different sentences."""
        kept: list[Example] = []
        for new in sorted(
            [*self.examples[point], example], key=lambda each: (each.is_crowded, -each.edit.confidence)
        ):
            if not any(
                old.essay == new.essay or (old.before, old.after) == (new.before, new.after) for old in kept
            ):
                kept.append(new)
        self.examples[point] = kept[:_EXAMPLES]


def _example(essay: str, correction: Correction, index: int, ends: list[int], reason: str) -> Example:
    source, edit = correction.source, correction.edits[index]
    sentence = min(bisect_right(ends, edit.start), len(ends) - 1)
    start, end = ends[sentence - 1] if sentence else 0, max(ends[sentence], edit.end)
    first, last = max(start, edit.start - _CONTEXT), min(end, edit.end + _CONTEXT)
    before = "…" * (first > start) + source[first : edit.start].lstrip()
    after = source[edit.end : last].rstrip() + "…" * (last < end)
    neighbours = correction.edits[max(index - 1, 0) : index + 2]
    is_crowded = any(other is not edit and first < other.end and other.start < last for other in neighbours)
    return Example(essay, before, edit, after, reason, is_crowded)
