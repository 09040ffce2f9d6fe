"""Cutting a record into sentences, at places where the source and all its references agree."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from copygec.text.alignment import changes
from copygec.text.sentences import clause_ends, sentence_ends

# One offset for the source, then one for each reference.
_Cut = tuple[int, ...]


def cut_aligned(texts: Sequence[str], limit: int) -> list[tuple[str, ...]]:
    """Cut a source and its references into rows, whose columns concatenate to the texts.

    A row over `limit` is cut again at clause marks. It stays too long if the texts agree on none.
    """
    rows = []
    for row in _slices(texts, _shared_cuts(texts, sentence_ends)):
        rows += _slices(row, _needed_cuts(row, limit)) if max(map(len, row)) > limit else [row]
    return rows


def _shared_cuts(texts: Sequence[str], ends: Callable[[str], list[int]]) -> list[_Cut]:
    source, *references = texts
    cuts: list[_Cut] = [(end,) for end in ends(source) if end < len(source)]
    for reference in references:
        if not cuts:
            break
        kept = _kept_positions(source, reference)
        allowed = set(ends(reference)) - {len(reference)}
        cuts = [
            (*cut, kept[cut[0] - 1] + 1)
            for cut in cuts
            if _anchored(kept, cut[0] - 1) and kept[cut[0] - 1] + 1 in allowed
        ]
    return cuts


def _kept_positions(source: str, reference: str) -> dict[int, int]:
    """Where in the reference each kept character of the source is."""
    kept: dict[int, int] = {}
    i = j = 0
    for change in changes(source, reference):
        kept.update(zip(range(i, change.start), range(j, change.target_start), strict=True))
        i, j = change.end, change.target_end
    kept.update(zip(range(i, len(source)), range(j, len(reference)), strict=True))
    return kept


def _anchored(kept: dict[int, int], mark: int) -> bool:
    """One mark is much like another, so a match counts only when a neighbour matches with it."""
    return mark in kept and (kept.get(mark - 1) == kept[mark] - 1 or kept.get(mark + 1) == kept[mark] + 1)


def _needed_cuts(texts: Sequence[str], limit: int) -> list[_Cut]:
    """The fewest cuts at clause marks that bring the pieces within the limit."""
    needed = []
    start: _Cut = (0,) * len(texts)
    for cut, following in pairwise([*_shared_cuts(texts, clause_ends), tuple(map(len, texts))]):
        if any(end - begin > limit for begin, end in zip(start, following, strict=True)):
            needed.append(cut)
            start = cut
    return needed


def _slices(texts: Sequence[str], cuts: list[_Cut]) -> list[tuple[str, ...]]:
    if not cuts:
        return [tuple(texts)]
    edges = [(0,) * len(texts), *cuts, tuple(map(len, texts))]
    return [
        tuple(text[start:end] for text, start, end in zip(texts, starts, ends, strict=True))
        for starts, ends in pairwise(edges)
    ]
