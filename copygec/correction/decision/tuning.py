"""Choosing a model's thresholds on dev, for edits and for hints."""

from collections.abc import Iterator, Sequence

from copygec.correction.record import Correction
from copygec.scoring.aligned_edits import Agreement, count_edits
from copygec.scoring.marks import Pointing, count_marks
from copygec.text.edits import apply_edits

THRESHOLDS = [step / 20 for step in range(20)]
_LEAST_RIGHT_MARKS = 0.8


def sweep(corrections: Sequence[Correction], references: Sequence[Sequence[str]]) -> dict[float, Agreement]:
    """The counts at each threshold, from corrections that were made at a threshold of zero."""
    table = {}
    for threshold in THRESHOLDS:
        counts = [
            count_edits(
                c.source, apply_edits(c.source, (e for e in c.edits if e.confidence >= threshold)), gold
            )
            for c, gold in zip(corrections, references, strict=True)
        ]
        table[threshold] = Agreement(*map(sum, zip(*counts, strict=True)))
    return table


def choose(table: dict[float, Agreement], most_changed: float, slack: float = 0.0) -> float:
    """The best by F0.5 that changes at most that share of correct records; failing any, the highest.

    A lower one that makes more right edits is preferred if its F0.5 is within `slack`.
    """
    careful = [t for t, counts in table.items() if counts.clean_changed <= most_changed * counts.clean]
    best = max((table[t].f05 for t in careful), default=0.0)
    good = (t for t in careful if table[t].f05 >= best - slack)
    return max(good, key=lambda t: (table[t].correct, table[t].f05, t), default=max(table))


def hint_threshold(
    corrections: Sequence[Correction], references: Sequence[Sequence[str]], most_marked: float
) -> float:
    """The lowest at which most marks touch an error, and at most that share of correct records has one."""
    for threshold in THRESHOLDS:
        counts = [
            count_marks(c.source, [*c.edits, *(h for h in c.hints if h.confidence >= threshold)], gold)
            for c, gold in zip(corrections, references, strict=True)
        ]
        total = Pointing(*map(sum, zip(*counts, strict=True)))
        if (
            total.right >= _LEAST_RIGHT_MARKS * total.marks
            and total.clean_marked <= most_marked * total.clean
        ):
            break
    return threshold


def as_lines(table: dict[float, Agreement], marked: float, label: str) -> Iterator[str]:
    yield "threshold      P      R   F0.5  correct records changed"
    for value, counts in table.items():
        shares = counts.correct / (counts.proposed or 1), counts.correct / (counts.gold or 1), counts.f05
        scores = "".join(f"{100 * share:7.2f}" for share in shares)
        mark = f"  <- {label}" if value == marked else ""
        yield f"{value:9.2f}{scores}  {counts.clean_changed} of {counts.clean}{mark}"
