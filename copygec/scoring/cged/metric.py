"""The four levels of the CGED shared tasks. Each compares two sets."""

from collections.abc import Callable, Hashable, Sequence

from copygec.scoring.cged.diagnoses import Diagnosis
from copygec.scoring.counts import Comparison, Counts
from copygec.text.edits import Edit

LEVELS: dict[str, Callable[[Sequence[Diagnosis]], set[Hashable]]] = {
    "detection": lambda unit: {True for _ in unit},
    "identification": lambda unit: {found.type for found in unit},
    "position": lambda unit: {found[:3] for found in unit},
    "correction": lambda unit: {(*found[:3], answer) for found in unit for answer in found.answers},
}


def count(level: str, hypothesis: Sequence[Diagnosis], truth: Sequence[Diagnosis]) -> Counts:
    proposed, gold = LEVELS[level](hypothesis), LEVELS[level](truth)
    return Counts(len(proposed & gold), len(proposed), len(gold))


def compare(
    name: str, hypothesis: Sequence[Diagnosis], truth: Sequence[Diagnosis], source: str, corrected: str
) -> Comparison:
    """A unit's diagnoses at the position level, as edits. The texts are empty where they aren't known."""
    proposed, gold = ({found[:3]: _edit(found, source) for found in unit} for unit in (hypothesis, truth))
    matched = tuple(edit for key, edit in proposed.items() if key in gold)
    missed = tuple(edit for key, edit in gold.items() if key not in proposed)
    spurious = tuple(edit for key, edit in proposed.items() if key not in gold)
    return Comparison(name, source, corrected, 0, tuple(proposed.values()), matched, missed, spurious)


def _edit(found: Diagnosis, source: str) -> Edit:
    start = found.start - 1
    end = found.end - (found.type == "M")
    return Edit(start, end, source[start:end], " / ".join(found.answers), found.type)
