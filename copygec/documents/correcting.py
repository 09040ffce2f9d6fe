"""A document's trip through the corrector, and the result as the lines of its file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from copygec.correction.record import Correction
from copygec.documents.document import Document, Part, Showing, Spot
from copygec.text.edits import Edit, Hint, apply_edits
from copygec.text.paired_marks import without_lone_halves

if TYPE_CHECKING:
    from copygec.correction.corrector import Corrector, Script
    from copygec.grammar.explaining import Explanation


@dataclass(frozen=True)
class Finding:
    """An edit of the prose `text`. It has several parts in the file if it crosses a line break or markup."""

    text: str
    edit: Edit
    parts: Sequence[Part]

    @cached_property
    def explanation(self) -> "Explanation":
        from copygec.grammar.explaining import explain

        return explain(self.text, self.edit)


@dataclass(frozen=True)
class Doubt:
    """A hint on the prose `text`, with its parts in the file as a finding has them."""

    text: str
    hint: Hint
    parts: Sequence[Spot]

    @cached_property
    def explanation(self) -> "Explanation":
        from copygec.grammar.explaining import explain

        return explain(self.text, self.hint)

    def reason(self, showing: Showing) -> str:
        from copygec.grammar.practice import without_advice

        why = self.explanation
        if showing.hide_answers:
            why = without_advice(self.text, self.hint, why)
        return why.reason(showing.language)


class Line(NamedTuple):
    """A line as it is written in the file, with a finding for each edit and a doubt for each hint."""

    file: str
    number: int
    correction: Correction
    end: str
    findings: tuple[Finding, ...]
    doubts: tuple[Doubt, ...] = ()
    is_text: bool = True  # Else it is a paragraph or the like, which no editor finds by line and column.


def script_of(texts: Iterable[str], given: "Script") -> "Script":
    """The script for lines that are the same in both: the one given, or else that of all the texts."""
    from copygec.text.script import traditional_lead

    lead = sum(map(traditional_lead, texts)) if given == "auto" else 0
    return "traditional" if lead > 0 else "simplified" if lead < 0 else given


def correct_document(
    corrector: "Corrector", document: Document, script: "Script" = "auto"
) -> Iterator[Correction]:
    """A correction of each of the document's texts, with only the edits and hints that it can take."""
    corrections = corrector.correct_many(
        document.texts, script=script_of(document.texts, script), together=True
    )
    for index, correction in enumerate(corrections):
        placed = [edit for edit in correction.edits if document.place(index, edit)]
        edits = without_lone_halves(correction.source, placed)
        yield _with(correction.source, edits, [h for h in correction.hints if document.place_hint(index, h)])


def corrected_lines(document: Document, corrections: Iterable[Correction]) -> Iterator[Line]:
    """Every line of the file, each as soon as the corrections that could touch it have come."""
    coming = enumerate(corrections)
    findings: dict[int, list[tuple[Edit, Finding]]] = defaultdict(list)
    doubts: dict[int, list[tuple[Hint, Doubt]]] = defaultdict(list)
    taken = 0
    for number, source, end in document.lines():
        while taken < len(document.texts) and document.last_line_before(taken) < number:
            index, correction = next(coming)
            taken += 1
            for edit in correction.edits:
                finding = Finding(correction.source, edit, document.place(index, edit))
                for part in finding.parts:
                    findings[part.line].append((part.edit, finding))
            for hint in correction.hints:
                doubt = Doubt(correction.source, hint, document.place_hint(index, hint))
                for spot in doubt.parts:
                    doubts[spot.line].append((spot.hint, doubt))
        found, doubted = findings.pop(number, []), doubts.pop(number, [])
        yield Line(
            document.name,
            number,
            _with(source, [edit for edit, _ in found], [hint for hint, _ in doubted]),
            end,
            tuple(finding for _, finding in found),
            tuple(doubt for _, doubt in doubted),
            document.is_text,
        )


def _with(source: str, edits: list[Edit], hints: list[Hint]) -> Correction:
    return Correction(source, apply_edits(source, edits), tuple(edits), tuple(hints))
