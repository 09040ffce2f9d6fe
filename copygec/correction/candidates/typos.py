"""The masked look: hide a doubtful character, and ask BERT for one that sounds like it.

BERT copies what it sees, so one pass finds few typos. Behind a mask it must go by the context alone.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from copygec.correction.candidates.candidate import CONTEXT, Candidate, swap
from copygec.correction.search.reading import Blank, Reading
from copygec.text.readings import INTERCHANGEABLE, sounds

# A character is hidden if the decoder gives this much to one that sounds like it. Below that, BERT's choice
# is hardly ever accepted.
_LEAST_RIVAL = 0.04


class MaskedLook:
    def __init__(
        self, fill: Callable[[list[Blank]], list[dict[str, float]]], characters: Iterable[str]
    ) -> None:
        self._fill = fill
        self._by_sound: dict[str, str] = defaultdict(str)
        for character in characters:
            for sound in sounds(character):
                self._by_sound[sound] += character

    def propose(self, readings: list[Reading], found: list[list[Candidate]]) -> None:
        """Add BERT's choices to each sentence's candidates, and tell their rivals what it made of them."""
        asked = [
            (reading, candidates, place, [c for c in candidates if c.swaps_one and c.edit.start == place])
            for reading, candidates in zip(readings, found, strict=True)
            for place in _suspects(reading)
        ]
        blanks = [self._blank(reading.text, place, swaps) for reading, _, place, swaps in asked]
        for (reading, candidates, place, swaps), chances in zip(asked, self._fill(blanks), strict=True):
            written = reading.text[place]
            best = max(written + self._alike(written), key=chances.__getitem__)
            if best != written and all(each.edit.replacement != best for each in swaps):
                swaps.append(swap(reading, place, best))
                candidates.append(swaps[-1])
            for each in swaps:
                each.masked = chances

    def check(self, candidates: list[Candidate]) -> None:
        """Ask about each insertion, and about the swaps at places that `propose` didn't hide."""
        swaps = [c for c in candidates if c.masked is None and c.swaps_one and sounds(c.edit.original)]
        blanks = [self._blank(each.source, each.edit.start, [each]) for each in swaps]
        for each, chances in zip(swaps, self._fill(blanks), strict=True):
            each.masked = chances
        insertions = [c for c in candidates if c.edit.type == "M"]
        gaps = [Blank(each.mended, len(each.before), each.edit.replacement[0]) for each in insertions]
        for each, chances in zip(insertions, self._fill(gaps), strict=True):
            each.gap = chances[each.edit.replacement[0]]

    def _alike(self, character: str) -> str:
        if character in INTERCHANGEABLE:
            return ""
        return "".join(self._by_sound.get(sound, "") for sound in sorted(sounds(character)))

    def _blank(self, text: str, place: int, swaps: list[Candidate]) -> Blank:
        first = max(0, place - CONTEXT)
        choices = text[place] + self._alike(text[place]) + "".join(each.edit.replacement for each in swaps)
        return Blank(text[first : place + 1 + CONTEXT], place - first, choices)


def _suspects(reading: Reading) -> Iterator[int]:
    for place, character in enumerate(reading.text):
        rivals = reading.rivals.get(place, {})
        if character not in INTERCHANGEABLE and any(
            p > _LEAST_RIVAL and sounds(character) & sounds(rival) for rival, p in rivals.items()
        ):
            yield place
