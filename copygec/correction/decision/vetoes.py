"""Edits that never reach the judge, because a wrong one would change what the writer says.

The development sets hold too few of these for a judge to learn their cost, and a score counts each as one
ordinary false alarm. A vetoed place can still get a hint.
"""

import re

from copygec.correction.candidates.candidate import Rewording
from copygec.correction.decision import meaning
from copygec.grammar.fix import Fix
from copygec.grammar.recognising import breaking_rule

_BEYOND_DOUBT = 0.9  # Of the decoder's own probability.
_STUTTER = re.compile(r"(?=(\w)\1\1|(\w{3,})\2)")


def is_vetoed(change: Rewording) -> bool:
    if is_forbidden(change):
        return True
    if change.edit.confidence > _BEYOND_DOUBT or not any(risk(change) for risk in _GRAVE):
        return False
    # A known error of grammar, such as 不 for 没 or a needless 很多, may be mended on the usual evidence.
    return meaning.changes_number(change) or not breaking_rule(Fix(change.source, change.edit))


def is_forbidden(change: Rewording) -> bool:
    """It is vetoed however sure the decoder is."""
    return any(fault(change) for fault in _NEVER)


def _stutters(change: Rewording) -> bool:
    """A decoder that loses its place writes a character three times, or a phrase twice."""
    return len(_STUTTER.findall(change.mended)) > len(_STUTTER.findall(change.written))


def _closes_line(change: Rewording) -> bool:
    """A line with no final mark may be a heading, a subtitle or a post."""
    ends_sentence = change.edit.replacement.endswith(("。", "！", "？"))
    return ends_sentence and not change.after and change.source[-1].isalnum()


_NEVER = (
    _stutters,
    _closes_line,
    meaning.turns_connective,
    meaning.changes_unit,
    meaning.breaks_pattern,
    meaning.halves_word,
)
_GRAVE = (
    meaning.changes_negation,
    meaning.changes_number,
    meaning.turns_opposite,
    meaning.drops_word,
    meaning.swaps_word,
    meaning.shortens_word,
    meaning.spoils_word,
)
