"""Everything that the networks are asked about a sentence, in batches across sentences."""

from collections.abc import Iterable
from typing import NamedTuple

from copygec.correction.candidates.candidate import Candidate, swap
from copygec.correction.candidates.decoder import from_branches
from copygec.correction.candidates.idioms import idiom_edits
from copygec.correction.candidates.typos import MaskedLook
from copygec.correction.memo import Memo
from copygec.correction.search.reading import Reader, Reading

# The decoder branches where another character is this likely. Below it, few candidates are ever accepted.
_LEAST_BRANCH, _LEAST_QUICK_BRANCH = 0.12, 0.3
_WINDOWS = 2000  # Remembered, since a second round meets most of the first's windows again.


class Examined(NamedTuple):
    reading: Reading
    candidates: list[Candidate]


class Examiner:
    def __init__(self, reader: Reader, characters: Iterable[str], quick: bool = False) -> None:
        self.is_quick = quick
        self._reader = reader
        self._reread = Memo(reader.read, _WINDOWS)
        has_masks = reader.has_bert and not quick
        self._masked_look = MaskedLook(Memo(reader.fill, _WINDOWS // 10), characters) if has_masks else None

    def examine(self, sentences: list[str]) -> list[Examined]:
        """The candidates of the decoder, of the idioms and of the masked look."""
        readings = self._reader.read(sentences, _LEAST_QUICK_BRANCH if self.is_quick else _LEAST_BRANCH)
        found = [_with_idioms(reading, from_branches(reading)) for reading in readings]
        if self._masked_look:
            self._masked_look.propose(readings, found)
        return list(map(Examined, readings, found))

    def reread(self, candidates: list[Candidate]) -> None:
        """Read the window round each edit again, as it would be once mended, and look behind a mask."""
        if self._masked_look:
            self._masked_look.check(candidates)
        for candidate, reading in zip(candidates, self._reread([c.mended for c in candidates]), strict=True):
            candidate.reread = reading


def _with_idioms(reading: Reading, candidates: list[Candidate]) -> list[Candidate]:
    known = {candidate.change: candidate for candidate in candidates}
    for edit in idiom_edits(reading.text):
        proposed = swap(reading, edit.start, edit.replacement)
        known.setdefault(proposed.change, proposed).mends_idiom = True
    return list(known.values())
