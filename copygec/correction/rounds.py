"""Later rounds: one error can hide another, so a text that changed is corrected again."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

from copygec.correction.candidates.candidate import Rewording
from copygec.correction.decision.vetoes import is_forbidden
from copygec.correction.passage import LONGEST_PIECE
from copygec.text.composition import compose
from copygec.text.edits import Edit, apply_edits, make_edit
from copygec.text.normalisation import normal_form

_BREAK = re.compile("[。！？\t\n]")


def later_rounds(
    texts: list[str],
    first: list[list[Edit]],
    count: int,
    correct: Callable[[dict[int, str]], list[list[Edit]]],
    vetoes: bool,
) -> list[list[Edit]]:
    """The `first` edits of each text and those of `count` more rounds, all as spans of that text.

    `correct` is given the mended texts by their places in `texts`. With `vetoes`, two rounds may not do
    between them what no one edit may, such as take out 但是 and then put in 所以.
    """
    edits = list(first)
    changed = [i for i, found in enumerate(edits) if found]
    for _ in range(count):
        if not changed:
            break
        mended = {i: apply_edits(texts[i], edits[i]) for i in changed}
        later = {
            i: _onward(mended[i], edits[i], found, vetoes)
            for i, found in zip(changed, correct(mended), strict=True)
        }
        changed = [i for i in changed if later[i]]
        for i in changed:
            edits[i] = compose(texts[i], edits[i], later[i])
    return edits


def _onward(mended: str, earlier: Sequence[Edit], later: Sequence[Edit], vetoes: bool) -> list[Edit]:
    """The later edits that clash with no earlier one beside them."""
    reversals, growth = [], 0  # Each takes an earlier edit back out of `mended`.
    for edit in earlier:
        start = edit.start + growth
        reversals.append(make_edit(mended, start, start + len(edit.replacement), edit.original))
        growth += len(edit.replacement) - len(edit.original)

    def clashes(edit: Edit) -> bool:
        start, end = _with_spaces(mended, edit)
        first = bisect_left(reversals, start, key=lambda reversal: reversal.end)
        stop = bisect_left(reversals, end + 1, key=lambda reversal: reversal.start)
        return any(
            _undoes(edit, reversal) or (vetoes and is_forbidden(_as_one(mended, reversal, edit)))
            for reversal in reversals[first:stop]
        )

    return [edit for edit in later if not clashes(edit)]


def _with_spaces(text: str, edit: Edit) -> tuple[int, int]:
    """The model sees no spaces, so to it the edits on either side of them touch."""
    start, end = edit.start, edit.end
    while text[start - 1 : start].isspace():
        start -= 1
    while text[end : end + 1].isspace():
        end += 1
    return start, end


def _undoes(edit: Edit, reversal: Edit) -> bool:
    """It changes what the earlier edit wrote, or puts back what that took out, in any variant."""
    return (
        (reversal.start < edit.end and edit.start < reversal.end)
        or not set(_as_read(reversal.replacement)).isdisjoint(_as_read(edit.replacement))
        or not set(_as_read(reversal.original)).isdisjoint(_as_read(edit.original))
    )


def _as_one(mended: str, reversal: Edit, edit: Edit) -> Rewording:
    """What an earlier edit and a later one beside it do to their sentence together."""
    start, end = min(reversal.start, edit.start), max(reversal.end, edit.end)
    old, new = (
        _as_read(mended[start : each.start] + each.replacement + mended[each.end : end])
        for each in (reversal, edit)
    )
    head = _as_read(_BREAK.split(mended[max(0, start - LONGEST_PIECE) : start])[-1])
    tail = _as_read(_BREAK.split(mended[end : end + LONGEST_PIECE])[0])
    sentence = head + old + tail
    return Rewording(sentence, make_edit(sentence, len(head), len(head + old), new))


def _as_read(text: str) -> str:
    return normal_form("".join(text.split()), True)
