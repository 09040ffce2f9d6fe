"""Carrying places from one version of a text to another, in memory that grows only with their length."""

from bisect import bisect_right
from collections.abc import Callable

from rapidfuzz.distance import Levenshtein

_FEW = 64  # A first guess at the distance, with which like texts take little time.


def offsets_in(new: str, old: str) -> Callable[[int], int]:
    """A function from an offset of `old` to the offset in `new` of the same character, or of its place."""
    blocks = [each for each in Levenshtein.opcodes(old, new, score_hint=_FEW) if each.tag != "insert"]

    def carry(offset: int) -> int:
        index = bisect_right(blocks, offset, key=lambda block: block.src_end)
        if index == len(blocks):
            return blocks[-1].dest_end if blocks else 0
        block = blocks[index]
        return min(block.dest_start + offset - block.src_start, block.dest_end)

    return carry


def as_prose(copy: str, written: str, prose: str) -> str:
    """Do to `copy` what turns the `written` essay into its `prose`: drop markup, and join wrapped lines."""
    if written == prose:
        return copy
    carry, characters = offsets_in(copy, written), [*copy, "\n"]
    for step in Levenshtein.editops(written, prose, score_hint=_FEW):
        at, new = carry(step.src_pos), "" if step.tag == "delete" else prose[step.dest_pos]
        if step.tag == "insert":
            characters[at] = characters[at][:-1] + new + characters[at][-1:]
        elif copy[at : at + 1] == written[step.src_pos]:
            characters[at] = characters[at][:-1] + new
    return "".join(characters)
