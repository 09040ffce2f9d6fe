"""A stand-in for the networks, whose doubts a test writes out."""

import math

from copygec.correction.search.hypothesis import Hypothesis
from copygec.correction.search.reading import Reading


class ScriptedReader:
    """`fixes` maps a wrong text to its fix and the decoder's probability of it.

    Behind a mask, BERT wants the characters of `wanted`. `read_texts` and `blanks` record what was asked.
    """

    def __init__(self, fixes, wanted=""):
        self.fixes, self.wanted, self.has_bert = fixes, wanted, bool(wanted)
        self.read_texts, self.blanks = [], []

    def read(self, sentences, least=1.0):
        self.read_texts += sentences
        return [self._read(sentence, least) for sentence in sentences]

    def fill(self, blanks):
        self.blanks += blanks
        return [{c: math.log(0.9 if c in self.wanted else 0.001) for c in blank.choices} for blank in blanks]

    def _read(self, text, least):
        kept, rivals, branches = [0.999] * (len(text) + 1), {}, []
        for wrong, (right, chance) in self.fixes.items():
            if (start := text.find(wrong)) >= 0:
                output = text[:start] + right + text[start + len(wrong) :]
                place = next(
                    i for i, (a, b) in enumerate(zip(text + "$", output + "$", strict=False)) if a != b
                )
                kept[place] -= chance
                rivals.setdefault(place, {})[output[place]] = chance
                if chance > least:
                    branches.append(
                        Hypothesis(output, [chance if i == place else 1 for i in range(len(output) + 1)])
                    )
        return Reading(text, kept, [1 - p for p in kept], rivals, branches)
