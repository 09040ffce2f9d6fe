"""Detection and correction by sentence and by character, as papers on the SIGHAN spelling sets report them.

A sentence is detected when exactly its wrong positions were changed, and corrected when it equals a
reference. A wrong character is detected when it was changed, and corrected when it was changed as in the
reference. Precision is over all that was changed, and recall over all that was wrong.
"""

from collections.abc import Sequence

from copygec.scoring.counts import Comparison, Counts
from copygec.scoring.limits import check_length
from copygec.text.alignment import align
from copygec.text.edits import Edit, make_edit

LEVELS = ("detection", "correction", "char_detection", "char_correction")

Changes = dict[float, str]
"""What is written at each place that changes. An insertion lies halfway between two characters."""


def judge(
    name: str, source: str, hypothesis: str, targets: Sequence[str]
) -> tuple[Comparison, dict[str, Counts]]:
    """The edits, and the counts at each level, against the kindest target."""
    check_length(max(map(len, (source, hypothesis, *targets))))
    proposed = _edits(source, hypothesis)
    options = [_edits(source, target) for target in targets]
    made, wanted = _changes(proposed), [_changes(edits) for edits in options]
    ranks = [
        (target == hypothesis, changes.keys() == made.keys())
        for target, changes in zip(targets, wanted, strict=True)
    ]
    annotator = ranks.index(max(ranks))
    gold, (corrected, detected) = options[annotator], ranks[annotator]
    matched = tuple(edit for edit in gold if edit in proposed)
    missed = tuple(edit for edit in gold if edit not in proposed)
    spurious = tuple(edit for edit in proposed if edit not in gold)
    changed, wrong = int(bool(proposed)), int(bool(gold))
    by_sentence = Counts(wrong * detected, changed, wrong), Counts(wrong * corrected, changed, wrong)
    counts = dict(zip(LEVELS, (*by_sentence, *_by_character(made, wanted)), strict=True))
    return Comparison(name, source, hypothesis, annotator, proposed, matched, missed, spurious), counts


def _by_character(made: Changes, wanted: Sequence[Changes]) -> tuple[Counts, Counts]:
    """Against the target with the most places corrected, then the most detected, then the fewest wrong."""
    corrected, detected, fewest = max(
        (len(made.items() & gold.items()), len(made.keys() & gold.keys()), -len(gold)) for gold in wanted
    )
    return Counts(detected, len(made), -fewest), Counts(corrected, len(made), -fewest)


def _edits(source: str, target: str) -> tuple[Edit, ...]:
    """Position by position, as in spelling correction, unless the length changed."""
    if len(source) != len(target):
        return tuple(align(source, target))
    return tuple(make_edit(source, i, i + 1, new) for i, new in enumerate(target) if new != source[i])


def _changes(edits: Sequence[Edit]) -> Changes:
    """Where an edit changes the length, each of its places holds the whole replacement."""
    changes: Changes = {}
    for edit in edits:
        places = range(edit.start, edit.end) or [edit.start - 0.5]
        texts = edit.replacement if len(edit.replacement) == len(places) else [edit.replacement] * len(places)
        changes.update(zip(places, texts, strict=True))
    return changes
