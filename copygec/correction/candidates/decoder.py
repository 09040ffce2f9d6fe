"""The decoder's candidates: the first edit of each of its branches."""

from copygec.correction.candidates.candidate import Candidate
from copygec.correction.candidates.mending import made_whole
from copygec.correction.search.hypothesis import proposed_edits
from copygec.correction.search.reading import Reading

_CLOSE = 3


def from_branches(reading: Reading) -> list[Candidate]:
    """Where two branches begin with the same edit, the likelier one stands for it."""
    found = []
    for branch in reading.branches:
        if edits := proposed_edits(reading.text, branch):
            leads_on = any(edit.start - edits[0].end <= _CLOSE for edit in edits[1:2])
            found.append(made_whole(Candidate(reading.text, edits[0], reading, leads_on)))
    found.sort(key=lambda candidate: candidate.edit.confidence)
    return list({candidate.change: candidate for candidate in found}.values())
