"""Telling corrections from the rewrites, replies and misaligned records that corpora also hold."""

import re

from rapidfuzz.distance import Indel

from copygec.text.alignment import changes
from copygec.text.script import HAN, han_only
from copygec.text.sentences import sentence_ends
from data_prep.records import LONGEST

_ANY_HAN = re.compile(f"[{HAN}]")
_ASIDE = re.compile(r"[（(【\[][^（(【\[）)】\]]*[）)】\]]?")
_LEAST_SIMILARITY = 0.5
# Corrections add or remove a word or two in one place. This many characters are a clause.
_CLAUSE = 10


def text_fault(text: str) -> str | None:
    """Why a sentence can't be trained on, if it can't."""
    if not text:
        return "empty"
    if len(text) > LONGEST:
        return "too long"
    return None if _ANY_HAN.search(text) else "no Chinese"


def pair_fault(source: str, target: str) -> str | None:
    """Why a pair can't be trained on, if it can't."""
    fault = text_fault(source) or text_fault(target)
    if fault or source == target:
        return fault
    if _adds_comment(source, target):
        return "adds a sentence or comment"
    if Indel.normalized_similarity(source, target) < _LEAST_SIMILARITY:
        return "rewritten"
    if abs(len(source) - len(target)) >= _CLAUSE and any(
        abs((c.end - c.start) - (c.target_end - c.target_start)) >= _CLAUSE for c in changes(source, target)
    ):
        return "adds or drops a clause"
    return None


def _adds_comment(source: str, target: str) -> bool:
    """Whether the target has a new sentence or bracket, and is nearer to the source without it."""
    spans: list[tuple[int, int]] = []
    ends = sentence_ends(target)
    if len(ends) > 1 and len(ends) > len(sentence_ends(source)):
        spans += zip([0, *ends], ends, strict=False)
    if not _ASIDE.search(source):
        spans += [match.span() for match in _ASIDE.finditer(target)]
    if not spans:
        return False
    # Punctuation is left out, or a sentence rightly split in two would count as new.
    han = han_only(source)
    distance = Indel.distance(han, han_only(target))
    return any(
        Indel.distance(han, han_only(target[:start] + target[end:])) < distance for start, end in spans
    )
