"""The evidence that a word is wrong, whatever its fix. The judge makes hints of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from copygec.correction.candidates.candidate import Candidate
from copygec.correction.decision import setting
from copygec.correction.decision.signals import Signals, logit, surprise
from copygec.correction.search.reading import Reading
from copygec.text.edits import Edit, Hint
from copygec.text.script import han_only
from copygec.text.words import word_spans

_TRUSTED = 0.8  # A word is no suspect if the decoder keeps each of its characters with this probability.
_NEAR = 4


@dataclass
class Suspect:
    """A word. `candidates` are all of its sentence's, judged; a vetoed one has a confidence of 0."""

    reading: Reading
    candidates: list[Candidate]
    start: int
    end: int
    previous: int  # Where the word before it starts.

    @property
    def place(self) -> slice:
        return slice(self.start, self.end)

    def nearby(self, reach: int) -> list[Candidate]:
        return [
            c
            for c in self.candidates
            if c.edit.start <= self.end + reach and self.start - reach <= c.edit.end
        ]

    def as_hint(self, confidence: float) -> Hint:
        """Doubt at a mark is mostly about what should come before it, and then that word gets the hint."""
        guess, start, end = self._guess(), self.start, self.end
        if punctuation(self) and self.previous < start and not (guess and guess.original):
            start, end = self.previous, start
        return Hint(start, end, self.reading.text[start:end], confidence, guess)

    def _guess(self) -> Edit | None:
        own = (c for c in self.candidates if self.start <= c.edit.start < self.end)
        best = max(own, key=lambda c: (c.confidence, c.edit.confidence), default=None)
        return best.edit if best else None


def suspects(reading: Reading, candidates: list[Candidate]) -> Iterator[Suspect]:
    if min(reading.kept) < _TRUSTED:
        previous = 0
        for start, end in word_spans(reading.text):
            if min(reading.kept[start:end]) < _TRUSTED:
                yield Suspect(reading, candidates, start, end, previous)
            previous = start


WORD: Signals[Suspect] = Signals()


@WORD
def doubt(s: Suspect) -> float:
    return -logit(min(s.reading.kept[s.place]))


@WORD
def doubt_before(s: Suspect) -> float:
    return surprise(s.reading.kept[max(0, s.start - _NEAR) : s.start])


@WORD
def doubt_after(s: Suspect) -> float:
    return surprise(s.reading.kept[s.end : s.end + _NEAR])


@WORD
def labeller(s: Suspect) -> float:
    return logit(max(s.reading.wrong[s.place]))


@WORD
def labeller_near(s: Suspect) -> float:
    return logit(fmean(s.reading.wrong[max(0, s.start - 1) : s.end + 1]))


@WORD
def best_rival(s: Suspect) -> float:
    """Doubt that is spread over many fixes is worth more than doubt from one."""
    return max((p for i in range(s.start, s.end) for p in s.reading.rivals.get(i, {}).values()), default=0)


@WORD
def best_edit(s: Suspect) -> float:
    return max((c.confidence for c in s.nearby(0)), default=0)


@WORD
def edit_nearby(s: Suspect) -> float:
    """A better edit close by may explain the doubt."""
    return max((c.confidence for c in s.nearby(_NEAR)), default=0) - best_edit(s)


@WORD
def sentence_doubt(s: Suspect) -> float:
    return setting.doubt_elsewhere(s.reading, s.place)


@WORD
def sentence_label(s: Suspect) -> float:
    return setting.label_elsewhere(s.reading, s.place)


@WORD
def length(s: Suspect) -> float:
    return setting.length(s.reading.text)


@WORD
def plainness(s: Suspect) -> float:
    return setting.plainness(s.reading.text)


@WORD
def formality(s: Suspect) -> float:
    return setting.formality(s.reading.text)


@WORD
def foreign(s: Suspect) -> float:
    return setting.foreign(s.reading.text)


@WORD
def punctuation(s: Suspect) -> float:
    return not han_only(s.reading.text[s.place])


@WORD
def first_word(s: Suspect) -> float:
    return s.start == 0


@WORD
def size(s: Suspect) -> float:
    return s.end - s.start


WORD.products = ["native", "native*doubt"]
