"""A document's own terms. A rare word that the model accepts elsewhere in the document is no typo here.

Recurring is not enough, since a learner repeats a slip too. But then the model objects to it each time.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice

from copygec.correction.assessment import Assess
from copygec.correction.candidates.candidate import Rewording
from copygec.correction.passage import passages
from copygec.text.edits import Edit
from copygec.text.words import count, word_spans

_RARE = 1000  # In jieba's counts. A commoner word is right in one place and wrong in the next.
_MOST_USES, _LEAST_ACCEPTED = 8, 2


class Terms:
    def __init__(self, texts: Sequence[str], script: str, assess: Assess, threshold: float) -> None:
        """A use is accepted if it gets no edit as sure as `threshold`."""
        self._texts, self._script, self._assess, self._threshold = texts, script, assess, threshold
        self._verdicts: dict[str, bool] = {}

    def vouch_for(self, sentence: str, edit: Edit) -> bool:
        """Whether `edit` respells one of the document's terms."""
        if edit.type != "S" or len(edit.original) != len(edit.replacement):
            return False
        term = "".join(Rewording(sentence, edit).words[0])
        if len(term) < 2 or count(term) >= _RARE:
            return False
        if term not in self._verdicts:
            self._verdicts[term] = self._is_accepted(term)
        return self._verdicts[term]

    def _is_accepted(self, term: str) -> bool:
        uses = list(self._uses(term))
        if len(uses) <= _LEAST_ACCEPTED:
            return False
        accepted = sum(
            not any(
                e.confidence >= self._threshold and e.start < start + len(term) and start < e.end
                for e in edits
            )
            for (_, start), (edits, _) in zip(uses, self._assess([use for use, _ in uses]), strict=True)
        )
        return 2 * accepted > len(uses)

    def _uses(self, term: str) -> Iterator[tuple[str, int]]:
        """The first few sentences that have the term as whole words, and where it starts in each."""
        sentences, starts, joined = self._sentences
        for match in islice(re.finditer(re.escape(term), joined), _MOST_USES):
            number = bisect_right(starts, match.start()) - 1
            start = match.start() - starts[number]
            if {start, start + len(term)} <= {
                edge for span in word_spans(sentences[number]) for edge in span
            }:
                yield sentences[number], start

    @cached_property
    def _sentences(self) -> tuple[list[str], list[int], str]:
        every = (p.text for text in self._texts for line in passages(text, self._script) for p in line.pieces)
        sentences = list(dict.fromkeys(every))
        return sentences, list(accumulate((len(s) + 1 for s in sentences), initial=0)), "\n".join(sentences)
