"""A correction as M2, with one token a character."""

from copygec.correction.record import Correction
from copygec.scoring.m2 import Annotation, Sentence, format_m2, without_spaces


def as_m2(correction: Correction) -> str:
    """Whitespace is no token, so offsets leave it out."""
    annotations = []
    done = start = 0
    for edit in correction.edits:
        start += len(without_spaces(correction.source[done : edit.start]))
        done = edit.start
        end = start + len(without_spaces(edit.original))
        annotations.append(Annotation(start, end, edit.type, (tuple(without_spaces(edit.replacement)),)))
    return format_m2(Sentence(tuple(without_spaces(correction.source)), {0: annotations}))
