"""Cutting unsegmented output into words the way the gold sources were cut.

Another segmenter would invent edits wherever it disagreed with the gold's. So every source token that
survives is kept, and only changed stretches are cut anew. This module never sees a gold edit.
"""

from collections.abc import Sequence
from itertools import accumulate

from copygec.scoring.limits import check_length, sentence_number
from copygec.scoring.m2 import without_spaces
from copygec.scoring.maxmatch.lexicon import Lexicon
from copygec.text.alignment import changes

_FOLDED = {"：": ":", "；": ";", "（": "(", "）": ")"}


def project(hypotheses: Sequence[str], sources: Sequence[Sequence[str]]) -> list[list[str]]:
    """The tokens of each hypothesis, given the tokens of all the gold sources."""
    lexicon = Lexicon(sources)
    # Some segmenters write these marks in ASCII. A system that was given the raw text didn't change them.
    seen = {character for tokens in sources for token in tokens for character in token}
    fold = {ord(wide): narrow for wide, narrow in _FOLDED.items() if narrow in seen and wide not in seen}
    projected = []
    for number, (text, tokens) in enumerate(zip(hypotheses, sources, strict=True), 1):
        with sentence_number(number):
            projected.append(_project(without_spaces(text).translate(fold), tokens, lexicon))
    return projected


def _project(text: str, tokens: Sequence[str], lexicon: Lexicon) -> list[str]:
    source = "".join(tokens)
    check_length(max(len(source), len(text)))
    starts = [0, *accumulate(map(len, tokens))]
    found = changes(source, text)
    words: list[str] = []
    done = shift = upcoming = 0
    for token, start, end in zip(tokens, starts, starts[1:], strict=False):
        while upcoming < len(found) and found[upcoming].end < start:
            shift = found[upcoming].target_end - found[upcoming].end
            upcoming += 1
        # A token that only touches a change is cut anew too, since new text may have joined it.
        if upcoming == len(found) or found[upcoming].start > end:
            words += *lexicon.cut(text[done : start + shift]), token
            done = end + shift
    return words + lexicon.cut(text[done:])
