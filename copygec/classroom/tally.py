"""What the summary says: counts for each essay and each grammar point, with a few examples of each point."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from copygec.classroom.exercises import Exercises
from copygec.classroom.review.decisions import Decisions, Review
from copygec.classroom.sentences import Sentence, edited_sentences
from copygec.correction.record import Correction
from copygec.documents.prose import STAND_IN
from copygec.grammar.table import POINTS
from copygec.text.edits import Edit
from copygec.text.script import traditional_lead

_EXAMPLES = 3
_CONTEXT = 18  # Characters on each side of an example's edit, at most.


class Example(NamedTuple):
    essay: str
    before: str
    edit: Edit
    after: str
    reason: str
    rank: tuple[bool, bool, float]  # The least is the best.


@dataclass
class Row:
    """An essay. `characters` leaves out whitespace, and is None if the essay couldn't be marked."""

    name: str
    copy: str = ""
    characters: int | None = None
    points: Counter[str] = field(default_factory=Counter)
    hints: int = 0
    note: str = ""
    is_reviewed: bool = False
    decisions: Decisions | None = None

    @property
    def edits(self) -> int:
        return self.points.total()

    @property
    def rate(self) -> float:
        """Edits for each 100 characters."""
        return 100 * self.edits / self.characters if self.characters else 0.0


class Tally:
    """Of the essays' text it keeps only examples, exercises and reviewed pairs."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.rows: list[Row] = []
        self.examples: dict[str, list[Example]] = defaultdict(list)
        self.exercises = Exercises()
        self.pairs: list[tuple[str, str]] = []
        self._traditional_lead = 0

    @property
    def marked(self) -> list[Row]:
        return [row for row in self.rows if row.characters is not None]

    @property
    def unmarked(self) -> list[Row]:
        return [row for row in self.rows if row.characters is None]

    @property
    def reviewed(self) -> list[Row]:
        return [row for row in self.rows if row.is_reviewed]

    @property
    def is_traditional(self) -> bool:
        return self._traditional_lead > 0

    def whole_class(self) -> Row:
        decided = [row.decisions for row in self.rows if row.decisions]
        return Row(
            "",
            characters=sum(row.characters or 0 for row in self.rows),
            points=sum((row.points for row in self.rows), Counter[str]()),
            hints=sum(row.hints for row in self.rows),
            decisions=Decisions(*map(sum, zip(*decided, strict=True))) if decided else None,
        )

    def commonest(self) -> tuple[list[str], list[str]]:
        """The specific points, which a lesson needs first, and the general ones, such as "missing"."""
        points = [point for point, _ in self.whole_class().points.most_common()]
        general = [point for point in points if POINTS[point].group == "general"]
        return [point for point in points if point not in general], general

    def add(
        self,
        name: str,
        copy: str,
        corrections: Iterable[Correction],
        note: str = "",
        review: Review | None = None,
    ) -> None:
        row = Row(
            name, copy, note=note, is_reviewed=bool(review), decisions=review.decisions if review else None
        )
        characters = 0
        for correction in corrections:
            source = correction.source
            characters += sum(map(len, source.split())) - source.count(STAND_IN)
            row.hints += len(correction.hints)
            self._traditional_lead += traditional_lead(source)
            self.exercises.names.learn_from_paragraph(source)
            for sentence in edited_sentences(correction):
                self.exercises.offer(sentence, row.is_reviewed)
                for edit, why in sentence.edits:
                    row.points[why.point] += 1
                    self._offer(why.point, _example(row, sentence, edit, why.reason(self.language)))
        row.characters = characters
        self.rows.append(row)
        self.pairs += review.pairs if review else []
        self.exercises.names.learn_from_file(name)

    def add_unmarked(self, name: str, cause: str) -> None:
        self.rows.append(Row(name, note=cause))
        self.exercises.names.learn_from_file(name)

    def _offer(self, point: str, example: Example) -> None:
        """Keep the best examples, from different essays and of different sentences."""
        kept: list[Example] = []
        for new in sorted([*self.examples[point], example], key=lambda each: each.rank):
            if not any(
                old.essay == new.essay or (old.before, old.after) == (new.before, new.after) for old in kept
            ):
                kept.append(new)
        self.examples[point] = kept[:_EXAMPLES]


def _example(row: Row, sentence: Sentence, edit: Edit, reason: str) -> Example:
    text = sentence.text
    first, last = max(0, edit.start - _CONTEXT), min(len(text), edit.end + _CONTEXT)
    before = "…" * (first > 0) + text[first : edit.start]
    after = text[edit.end : last].rstrip() + "…" * (last < len(text))
    # Another error beside this one would distract from it.
    is_crowded = any(e is not edit and first < e.end and e.start < last for e, _ in sentence.edits)
    return Example(row.name, before, edit, after, reason, (not row.is_reviewed, is_crowded, -edit.confidence))
