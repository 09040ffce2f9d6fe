"""Later rounds: one error can hide another, so a text that changed is corrected again."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from copygec.text.composition import compose
from copygec.text.edits import Edit, apply_edits


def later_rounds(
    texts: list[str],
    first: list[list[Edit]],
    count: int,
    correct: Callable[[dict[int, str]], list[list[Edit]]],
) -> list[list[Edit]]:
    """The `first` edits of each text and those of `count` more rounds, all as spans of that text.

    `correct` is given the mended texts by their places in `texts`.
    """
    edits = list(first)
    changed = [i for i, found in enumerate(edits) if found]
    for _ in range(count):
        again = correct({i: apply_edits(texts[i], edits[i]) for i in changed})
        later = {i: _onward(edits[i], found) for i, found in zip(changed, again, strict=True)}
        changed = [i for i in changed if later[i]]
        for i in changed:
            edits[i] = compose(texts[i], edits[i], later[i])
    return edits


def _onward(earlier: Sequence[Edit], later: Sequence[Edit]) -> list[Edit]:
    """The later edits that neither change what an earlier one wrote, nor put back what it took out."""
    spans, growth = [], 0
    for edit in earlier:
        spans.append((edit.start + growth, edit.start + growth + len(edit.replacement), edit))
        growth += len(edit.replacement) - len(edit.original)

    def undoes(edit: Edit) -> bool:
        first = bisect_left(spans, edit.start, key=lambda span: span[1])
        stop = bisect_left(spans, edit.end + 1, key=lambda span: span[0])
        return any(
            (start < edit.end and edit.start < end)
            or not set(old.original).isdisjoint(edit.replacement)
            or not set(old.replacement).isdisjoint(edit.original)
            for start, end, old in spans[first:stop]
        )

    return [edit for edit in later if not undoes(edit)]
