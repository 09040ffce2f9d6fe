"""The decoder sometimes gets half of a fix right. These make the whole fix of such a candidate."""

from dataclasses import replace

from copygec.correction.candidates.candidate import Candidate
from copygec.correction.decision.meaning import halves_word
from copygec.text.edits import Edit, make_edit
from copygec.text.words import count

_PARTICLES = frozenset("的地得了着过")


def made_whole(candidate: Candidate) -> Candidate:
    if not candidate.swaps_one:
        return candidate
    if not (whole := _particle_after_word(candidate) or _both_in_idiom(candidate)):
        return candidate
    early = max(0, whole.start - candidate.edit.start)
    return replace(candidate, edit=replace(whole, confidence=candidate.edit.confidence), early=early)


def _particle_after_word(candidate: Candidate) -> Edit | None:
    """激动睡不着 needs 得 after 激动, and not in place of its 动."""
    edit = candidate.edit
    is_cut_short = (
        edit.replacement in _PARTICLES
        and edit.original not in _PARTICLES
        and candidate.words[0][-1].endswith(candidate.before[-1:] + edit.original)
        and halves_word(candidate)
    )
    return make_edit(candidate.source, edit.end, edit.end, edit.replacement) if is_cut_short else None


def _both_in_idiom(candidate: Candidate) -> Edit | None:
    """名种名样 has the same slip twice."""
    source, edit = candidate.source, candidate.edit
    for start in range(max(0, edit.start - 3), edit.start + 1):
        written = source[start : start + 4]
        mended = written.replace(edit.original, edit.replacement)
        if len(written) == 4 and written.count(edit.original) == 2 and count(mended) and not count(written):
            first, stop = written.index(edit.original), written.rindex(edit.original) + 1
            return make_edit(source, start + first, start + stop, mended[first:stop])
    return None
