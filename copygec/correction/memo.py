"""Remembering a search's latest results: an editor sends the same text again at every pause."""

from collections import OrderedDict
from threading import Lock

from copygec.correction.assessment import Assess, Assessment

_SENTENCES = 10_000  # About 15 MB of ordinary ones.


class Memo:
    def __init__(self, search: Assess, size: int = _SENTENCES) -> None:
        self._search = search
        self._size = size
        self._known: OrderedDict[str, Assessment] = OrderedDict()
        self._lock = Lock()

    def __call__(self, sentences: list[str]) -> list[Assessment]:
        with self._lock:
            found = {sentence: self._known[sentence] for sentence in sentences if sentence in self._known}
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in found]
        found.update(zip(new, self._search(new), strict=True))
        with self._lock:
            for sentence, assessment in found.items():
                self._known[sentence] = assessment
                self._known.move_to_end(sentence)
            while len(self._known) > self._size:
                self._known.popitem(last=False)
        return [found[sentence] for sentence in sentences]
