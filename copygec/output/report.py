"""A self-contained HTML report, for a teacher to hand back or print. report.html lays it out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from copygec.documents.correcting import Doubt, Finding, Line
from copygec.documents.document import USUAL_SHOWING, Showing
from copygec.output.lines import marks
from copygec.text.files import STDIN
from copygec.text.script import traditional_lead
from copygec.text.sentences import sentence_ends


class _Mark(NamedTuple):
    """All that the template learns of an edit or a hint. A place is an edit without its answer."""

    kind: Literal["edit", "place", "hint"]
    number: int
    original: str
    reason: str
    tip: str
    replacement: str = ""
    point: str = ""


@dataclass
class _Paragraph:
    """A line, and the marks whose reasons follow it."""

    pieces: list[tuple[str, _Mark, str, str]]  # The text before a mark, the mark, and its two sides here.
    rest: str
    edits: list[_Mark] = field(default_factory=list)
    hints: list[_Mark] = field(default_factory=list)


def as_html(lines: Iterable[Line], title: str, showing: Showing = USUAL_SHOWING) -> Iterator[str]:
    """Each file has a heading and a printed page of its own. Its marks are numbered, as are their reasons."""
    is_open = False
    for file, its_lines in groupby(lines, key=lambda line: line.file):
        essay = _Essay(file, list(its_lines), showing)
        macros = _macros(essay.is_traditional)
        if not is_open:
            yield macros.opening(title, showing.hide_answers)
            is_open = True
        yield macros.section(essay, showing.language, showing.hide_answers, showing.is_reviewed)
    if not is_open:
        yield _macros(False).opening(title, showing.hide_answers)
    yield "</main>\n</html>\n"


def _macros(is_traditional: bool) -> Any:
    from copygec.output.templates import template  # Slow, and of no use to the other formats.

    return template("output/report.html", is_traditional).module


class _Essay:
    """`points` counts the edits under the same labels as the class's summary."""

    def __init__(self, file: str, lines: list[Line], showing: Showing) -> None:
        from copygec.grammar.practice import Answers

        self._showing = showing
        self._answers = Answers(each.edit for line in lines for each in line.findings if showing.hide_answers)
        self.heading = _heading(file)
        self.remarks = () if showing.hide_answers else showing.remarks  # A remark may give the answer.
        self.is_traditional = sum(traditional_lead(line.correction.source) for line in lines) > 0
        self.counts: Counter[str] = Counter()
        self.points: Counter[str] = Counter()
        self.paragraphs: list[_Paragraph] = []
        self._waiting: dict[int, _Mark] = {}  # By identity, since a mark across a break comes twice.
        for line in lines:
            self.paragraphs.append(paragraph := self._paragraph(line))
            if line is lines[-1] or not _goes_on(line.correction.source):
                for mark in self._waiting.values():
                    (paragraph.hints if mark.kind == "hint" else paragraph.edits).append(mark)
                self._waiting = {}

    def _paragraph(self, line: Line) -> _Paragraph:
        source, pieces, done = line.correction.source, [], 0
        edits = iter(line.correction.edits)
        for start, end, whole in marks(line):
            if id(whole) not in self._waiting:
                self._waiting[id(whole)] = self._mark(whole)
            mark = self._waiting[id(whole)]
            replacement = next(edits).replacement if mark.kind == "edit" else ""
            pieces.append((source[done:start], mark, source[start:end], replacement))
            done = end
        return _Paragraph(pieces, source[done:])

    def _mark(self, whole: Finding | Doubt) -> _Mark:
        from copygec.grammar.practice import clue

        language = self._showing.language
        if isinstance(whole, Doubt):
            reason = whole.reason(self._showing)
            return _Mark("hint", self._count("hint"), whole.hint.original, reason, reason)
        edit = whole.edit
        if self._showing.hide_answers:
            text = clue(whole.text, edit, language, self.is_traditional, self._answers).text
            return _Mark("place", self._count("place"), edit.original, text, text)
        reason, point = whole.explanation.reason(language), whole.explanation.point
        self.points[point] += 1
        tip = reason if self._showing.is_reviewed else f"{reason} ({edit.confidence:.0%})"
        return _Mark("edit", self._count("edit"), edit.original, reason, tip, edit.replacement, point)

    def _count(self, kind: str) -> int:
        self.counts[kind] += 1
        return self.counts[kind]


def _heading(file: str) -> str:
    """The page is handed to others, who need not see where the file is kept."""
    path = Path(file)
    return "standard input" if file == STDIN else "/".join(path.relative_to(path.anchor).parts[-2:])


def _goes_on(line: str) -> bool:
    """Whether a line stops inside a sentence, as wrapped ones do. The reasons then wait for its end."""
    text = line.strip()
    return bool(text) and len(text) not in sentence_ends(text + "字")
