"""Finding a user's words in a text, whichever script each is written in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from copygec.text.script import han_only, to_simplified


@cache
def _folded(character: str) -> str:
    return to_simplified(character)[0] if han_only(character) else character


def fold(text: str) -> str:
    """Text in one script, for comparing. It goes by single characters, so a word folds alike anywhere."""
    return "".join(map(_folded, text))


class Phrases:
    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._phrases = {fold(phrase) for phrase in phrases if phrase}
        lengths = defaultdict(set)
        for phrase in self._phrases:
            lengths[phrase[0]].add(len(phrase))
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Every occurrence, overlapping ones too, from left to right and the longest first."""
        folded = fold(text) if self._phrases else ""
        for start, character in enumerate(folded):
            for length in self._lengths.get(character, ()):
                if start + length <= len(text) and folded[start : start + length] in self._phrases:
                    yield start, start + length
