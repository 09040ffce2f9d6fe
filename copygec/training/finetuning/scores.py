"""A model's scores before and after fine-tuning, and whether its threshold should move."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from copygec.correction.corrector import Corrector
from copygec.scoring.aligned_edits import Agreement, count_edits
from copygec.text.table import Record

# With fewer than these, the best threshold is mostly chance.
_LEAST_FAULTY, _LEAST_CORRECT = 300, 100
MOST_CHANGED = 0.1


class Marks(NamedTuple):
    edits: Agreement
    fixed: int  # Faulty sentences that came out as a reference,
    faulty: int  # and all of them.


def mark(corrector: Corrector, records: Sequence[Record]) -> Marks:
    outputs = [each.target for each in corrector.correct_many(record.source for record in records)]
    judged = list(zip(records, outputs, strict=True))
    counts = [count_edits(record.source, output, record.references) for record, output in judged]
    fixes = [output in r.references for r, output in judged if r.source not in r.references]
    return Marks(Agreement(*map(sum, zip(*counts, strict=True))), sum(fixes), len(fixes))


def can_choose_threshold(dev: Sequence[Record]) -> bool:
    correct = sum(record.source in record.references for record in dev)
    return correct >= _LEAST_CORRECT and len(dev) - correct >= _LEAST_FAULTY


def why_kept(threshold: float) -> str:
    return (
        f"The threshold stays at {threshold:.2f}: choosing one takes {_LEAST_FAULTY} faulty and "
        f"{_LEAST_CORRECT} correct held-out sentences."
    )


def as_lines(before: Mapping[str, Marks], after: Mapping[str, Marks]) -> Iterator[str]:
    yield f"{'':28}{'F0.5':>6}{'faulty fixed':>16}{'correct changed':>18}"
    for name in before:
        for when, (edits, fixed, faulty) in ("before", before[name]), ("after", after[name]):
            shares = f"{fixed} of {faulty}", f"{edits.clean_changed} of {edits.clean}"
            yield f"{name:21}{when:7}{100 * edits.f05:6.1f}{shares[0]:>16}{shares[1]:>18}"


def is_better(before: Marks, after: Marks) -> bool:
    """By F0.5, or where that is the same, by leaving more correct sentences alone."""
    return (after.edits.f05, -after.edits.clean_changed) > (before.edits.f05, -before.edits.clean_changed)
