"""Wrong characters that sound right, as pinyin keyboards and dictation produce them."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from copygec.text.readings import readings
from copygec.training.noise.chance import chosen


class Homophones:
    def __init__(self, characters: Sequence[str]) -> None:
        """`characters` come most frequent first; a common one is the likelier slip."""
        by_reading: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for rank, character in enumerate(characters):
            for reading in readings(character)[:1]:
                by_reading[reading][character] = 1 / (rank + 100)
        self._others = {
            character: {other: weight for other, weight in group.items() if other != character}
            for group in by_reading.values()
            for character in group
        }

    def apply(self, text: str, rng: Random, rate: float) -> str:
        noised = list(text)
        for i in chosen(len(text), rng, rate):
            if others := self._others.get(text[i]):
                noised[i] = rng.choices(list(others), list(others.values()))[0]
        return "".join(noised)
