"""A document's trip through the corrector, and the result as the lines of its file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from copygec.correction.record import Correction
from copygec.documents.document import Document, Part
from copygec.text.edits import Edit, apply_edits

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


class Line(NamedTuple):
    """A line as it is written in the file, with a finding for each of its correction's edits."""

    file: str
    number: int
    correction: Correction
    end: str
    findings: tuple[Finding, ...]


def script_of(texts: Iterable[str], given: "Script") -> "Script":
    """The script for lines that are the same in both: the one given, or else that of all the texts."""
    from copygec.text.script import traditional_lead

    lead = sum(map(traditional_lead, texts)) if given == "auto" else 0
    return "traditional" if lead > 0 else "simplified" if lead < 0 else given


def correct_document(
    corrector: "Corrector", document: Document, script: "Script" = "auto"
) -> Iterator[Correction]:
    """A correction of each of the document's texts, with only the edits that the document can take."""
    corrections = corrector.correct_many(document.texts, script=script_of(document.texts, script))
    for index, correction in enumerate(corrections):
        yield _with(correction.source, [edit for edit in correction.edits if document.place(index, edit)])


def corrected_lines(document: Document, corrections: Iterable[Correction]) -> Iterator[Line]:
    """Every line of the file, each as soon as the corrections that could touch it have come."""
    coming = enumerate(corrections)
    waiting: dict[int, list[tuple[Edit, Finding]]] = defaultdict(list)
    taken = 0
    for number, source, end in document.lines():
        while taken < len(document.texts) and document.last_line_before(taken) < number:
            index, correction = next(coming)
            taken += 1
            for edit in correction.edits:
                finding = Finding(correction.source, edit, document.place(index, edit))
                for part in finding.parts:
                    waiting[part.line].append((part.edit, finding))
        found = waiting.pop(number, [])
        correction = _with(source, [edit for edit, _ in found])
        yield Line(document.name, number, correction, end, tuple(finding for _, finding in found))


def _with(source: str, edits: list[Edit]) -> Correction:
    return Correction(source, apply_edits(source, edits), tuple(edits))
