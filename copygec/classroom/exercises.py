"""exercises.html: the class's own sentences to correct, under its commonest points, and then the key."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from copygec.classroom.names import Names, seems_to_name
from copygec.classroom.sentences import Sentence
from copygec.documents.prose import STAND_IN

_POINTS, _SENTENCES = 5, 3  # They fill one side of A4.
_SPARE = 40  # Sentences kept for each point, since some turn out to hold a name.
_SUREST = 0.8  # The least confidence of an edit that no teacher has seen.
_MOST_REVIEWED_EDITS = 3
_WHOLE_SENTENCE = re.compile(f"[^{STAND_IN}\t]{{3,70}}[。！？!?.…][”’」』）\\s]*")


class _Item(NamedTuple):
    rank: tuple[bool, int, float, int]  # The least is the best. The last part hides the essays' order.
    sentence: Sentence


class Exercises:
    def __init__(self) -> None:
        self.names = Names()
        self._items: dict[str, list[_Item]] = defaultdict(list)

    def offer(self, sentence: Sentence, is_reviewed: bool) -> None:
        edits = [edit for edit, _ in sentence.edits]
        if is_reviewed:
            is_fit = len(edits) <= _MOST_REVIEWED_EDITS
        else:
            is_fit = not sentence.other_marks and edits[0].confidence >= _SUREST
        if not (is_fit and _WHOLE_SENTENCE.fullmatch(sentence.corrected)):
            return
        shuffled = crc32(sentence.text.encode(errors="replace"))
        item = _Item((not is_reviewed, sentence.other_marks, -edits[0].confidence, shuffled), sentence)
        for point in {why.point for _, why in sentence.edits}:
            self._items[point] = sorted([*self._items[point], item], key=lambda each: each.rank)[:_SPARE]

    def sheet(self, points: Iterable[str]) -> list[tuple[str, list[Sentence]]]:
        """The sentences under each of the first of `points` that has any. None comes twice."""
        sheet, used = [], set[str]()
        for point in points:
            chosen: list[Sentence] = []
            for _, sentence in self._items[point]:
                if len(chosen) < _SENTENCES and sentence.text not in used and not self._has_name(sentence):
                    chosen.append(sentence)
                    used.add(sentence.text)
            sheet += [(point, chosen)] if chosen else []
            if len(sheet) == _POINTS:
                break
        return sheet

    def _has_name(self, sentence: Sentence) -> bool:
        # jieba reads only the corrected sentence, since it takes a misspelt word for a name.
        corrected = sentence.corrected
        return self.names.occur_in(f"{sentence.text}\n{corrected}") or seems_to_name(corrected)
