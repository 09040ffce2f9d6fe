"""An edit that has been proposed for a sentence, and not yet judged."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from copygec.correction.search.reading import Reading
from copygec.text.edits import Edit, make_edit
from copygec.text.words import word_spans

# An edit is reread, and a character is hidden, with this many characters on each side.
CONTEXT = 12


@dataclass
class Rewording:
    """An edit of a sentence, seen as the words that it takes out and those that it puts in."""

    source: str
    edit: Edit

    @cached_property
    def before(self) -> str:
        return self.source[max(0, self.edit.start - CONTEXT) : self.edit.start]

    @cached_property
    def after(self) -> str:
        return self.source[self.edit.end : self.edit.end + CONTEXT]

    @cached_property
    def written(self) -> str:
        return self.before + self.edit.original + self.after

    @cached_property
    def mended(self) -> str:
        return self.before + self.edit.replacement + self.after

    @cached_property
    def words(self) -> tuple[list[str], list[str]]:
        """The old and the new words, between the nearest edges that both texts cut at."""
        old, new = word_spans(self.written), word_spans(self.mended)
        growth = len(self.mended) - len(self.written)
        head = len(self.before)
        first = max({0} | {end for _, end in old if end <= head} & {end for _, end in new})
        stops = {start for start, _ in old if start >= head + len(self.edit.original)}
        stop = min({len(self.written)} | stops & {start - growth for start, _ in new})
        return (
            [self.written[i:j] for i, j in old if first <= i < stop],
            [self.mended[i:j] for i, j in new if first <= i < stop + growth],
        )


@dataclass
class Candidate(Rewording):
    """The edit's confidence is the decoder's probability. The judge's is `confidence`."""

    reading: Reading
    leads_on: bool = False  # The decoder goes on to change something close by.
    early: int = 0  # How many characters before the edit the decoder's doubt begins.
    mends_idiom: bool = False
    # BERT's log-probabilities behind a mask: of a swap's choices, and of an insertion's first character.
    masked: dict[str, float] | None = None
    gap: float = 0.0
    reread: Reading | None = None  # Of `mended`.
    signals: dict[str, float] = field(default_factory=dict)  # Those that have been worked out.
    confidence: float = 0.0

    @property
    def swaps_one(self) -> bool:
        """It puts one character in place of another."""
        return len(self.edit.original) == len(self.edit.replacement) == 1

    @property
    def change(self) -> tuple[int, int, str]:
        return self.edit.start, self.edit.end, self.edit.replacement


def swap(reading: Reading, place: int, characters: str) -> Candidate:
    """Characters in place of as many others, where the decoder opened no branch for the first."""
    edit = make_edit(reading.text, place, place + len(characters), characters)
    chance = reading.rivals.get(place, {}).get(characters[0], 0.0)
    return Candidate(reading.text, replace(edit, confidence=chance), reading)
