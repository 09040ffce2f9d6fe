"""Sentence-level detection and correction, as papers on the SIGHAN spelling sets report them.

A sentence is detected when exactly its wrong positions were changed, and corrected when it equals a
reference. Precision is over the sentences changed, and recall over the sentences with an error.
"""

from collections.abc import Sequence

from copygec.scoring.counts import Comparison, Counts
from copygec.text.alignment import align
from copygec.text.edits import Edit, make_edit


def judge(
    name: str, source: str, hypothesis: str, targets: Sequence[str]
) -> tuple[Comparison, Counts, Counts]:
    """The edits, then the counts for detection and for correction, against the kindest target."""
    proposed = _edits(source, hypothesis)
    options = [_edits(source, target) for target in targets]
    ranks = [
        (target == hypothesis, _places(edits) == _places(proposed))
        for target, edits in zip(targets, options, strict=True)
    ]
    annotator = ranks.index(max(ranks))
    gold, (corrected, detected) = options[annotator], ranks[annotator]
    matched = tuple(edit for edit in gold if edit in proposed)
    missed = tuple(edit for edit in gold if edit not in proposed)
    spurious = tuple(edit for edit in proposed if edit not in gold)
    changed, wrong = int(bool(proposed)), int(bool(gold))
    return (
        Comparison(name, source, hypothesis, annotator, proposed, matched, missed, spurious),
        Counts(wrong * detected, changed, wrong),
        Counts(wrong * corrected, changed, wrong),
    )


def _edits(source: str, target: str) -> tuple[Edit, ...]:
    """Position by position, as in spelling correction, unless the length changed."""
    if len(source) != len(target):
        return tuple(align(source, target))
    return tuple(make_edit(source, i, i + 1, new) for i, new in enumerate(target) if new != source[i])


def _places(edits: Sequence[Edit]) -> set[float]:
    """The characters that change, with an insertion halfway between two."""
    places: set[float] = set()
    for edit in edits:
        places.update(range(edit.start, edit.end) or [edit.start - 0.5])
    return places
