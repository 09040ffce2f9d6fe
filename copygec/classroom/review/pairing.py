"""Which of a reviewed copy's sentences each of the essay's became.

Teachers split, join, move and strike out sentences, and write remarks between them. Compared character by
character, a remark would be taken for the correction of its neighbour.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from copygec.classroom.review.offsets import offsets_in
from copygec.text.alignment import changes
from copygec.text.sentences import sentence_ends

# How many of the essay's sentences, and of the copy's, can be one passage.
_SHAPES = [(1, 0), (0, 1), (1, 1), (2, 2), *(shape for n in range(2, 7) for shape in ((1, n), (n, 1)))]
# A passage costs 1 for each character that changes. A sentence with no partner costs this for each of its
# own, so two sentences are paired if they share over 40% of their characters.
_UNPAIRED = 0.6
_EACH_FURTHER_SENTENCE = 0.5
_SLACK = 10  # How many sentences the pairing may stray from where the characters alone would put it.
_MOVED = 60  # The likeness, in percent, of a sentence that is found again elsewhere.


class Passage(NamedTuple):
    """`essay[start:end]` became `target`. It isn't alike if it was struck out or written afresh."""

    start: int
    end: int
    target: str
    is_alike: bool = True


class _Sentence(NamedTuple):
    start: int
    text: str
    opens_paragraph: bool


def passages(essay: str, copy: str) -> Iterator[Passage]:
    """They cover the essay's sentences, in order. What the copy has besides is left out."""
    old, new = list(_sentences(essay)), list(_sentences(copy))
    steps = list(pairwise(_path([each.text for each in old], [each.text for each in new])))
    spare = {j: new[j].text for (i, j), (next_i, _) in steps if i == next_i}
    for (i, j), (next_i, next_j) in steps:
        if i == next_i:
            continue
        start, end = old[i].start, old[next_i - 1].start + len(old[next_i - 1].text)
        if j < next_j:
            yield Passage(start, end, "".join(each.text for each in new[j:next_j]))
        elif moved := process.extractOne(old[i].text, spare, scorer=fuzz.ratio, score_cutoff=_MOVED):
            yield Passage(start, end, spare.pop(moved[2]))
        else:
            here = (k for k in (j - 1, j) if k in spare and new[k].opens_paragraph == old[i].opens_paragraph)
            yield Passage(start, end, spare.pop(next(here, -1), ""), is_alike=False)


def _sentences(text: str) -> Iterator[_Sentence]:
    for start, end in pairwise([0, *sentence_ends(text)]):
        if sentence := text[start:end].strip():
            yield _Sentence(text.index(sentence, start), sentence, not start or text[start - 1] == "\n")


def _path(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """How many sentences of each side have been used, at the start and after each passage."""
    i = j = 0
    for change in changes(old, new):
        yield from zip(range(i, change.start), range(j, change.target_start), strict=True)
        way = _cheapest(old[change.start : change.end], new[change.target_start : change.target_end])
        yield from ((change.start + a, change.target_start + b) for a, b in way[:-1])
        i, j = change.end, change.target_end
    yield from zip(range(i, len(old) + 1), range(j, len(new) + 1), strict=True)


def _cheapest(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    guide = _guide(old, new)
    best = {(0, 0): (0.0, (0, 0))}  # The least cost of reaching a point, and the point before it.
    for i in range(len(old) + 1):
        for j in range(max(0, guide[i] - _SLACK), min(len(new), guide[i + 2] + _SLACK) + 1):
            ways = [
                (best[before][0] + _cost(old[i - m : i], new[j - n : j]), before)
                for m, n in _SHAPES
                if (before := (i - m, j - n)) in best
            ]
            if ways:
                best[i, j] = min(ways)
    way = [(len(old), len(new))]
    while way[-1] != (0, 0):
        way.append(best[way[-1]][1])
    return way[::-1]


def _guide(old: list[str], new: list[str]) -> list[int]:
    """Roughly, how many new sentences go with none, one and so on of the old. The two ends are added."""
    carry, ends = offsets_in("".join(new), "".join(old)), list(accumulate(map(len, new)))
    return [0, *(bisect_right(ends, carry(at)) for at in accumulate(map(len, old), initial=0)), len(new)]


def _cost(old: list[str], new: list[str]) -> float:
    source, target = "".join(old), "".join(new)
    if not (old and new):
        return _UNPAIRED * len(source + target)
    return Indel.distance(source, target) + _EACH_FURTHER_SENTENCE * (len(old) + len(new) - 2)
