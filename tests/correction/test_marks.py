"""What holds of the edits and hints of any text, through the judge, with a reader that doubts at random."""

import math
import re
from itertools import pairwise
from random import Random

import pytest

from copygec import Corrector
from copygec.correction.assessment import judged
from copygec.correction.candidates.examining import Examiner
from copygec.correction.decision.evidence import CLOSER, FIRST
from copygec.correction.decision.judge import Judge
from copygec.correction.decision.suspicion import WORD
from copygec.correction.search.hypothesis import Hypothesis
from copygec.correction.search.reading import Reading
from copygec.text.edits import apply_edits

# No two of these make a word together, so the words of a text are known without a segmenter.
WORDS = ["学习", "喜欢", "图书馆", "汉语", "老师", "咖啡", "葡萄", "的", "了", "很", "，"]
TRADITIONAL = str.maketrans("学习欢图书馆汉语师", "學習歡圖書館漢語師")
KEPT, RIGHT_TERM, WRONG_TERM = "蝴蝶", "玻璃", "坡璃"
PROTECTED = [KEPT, RIGHT_TERM, " https://example.org/学习 ", "iPhone", "2024", "\ufffc", "😀", "\ud800", "犇"]
BREAKS = ["。", "！", "\n", "\r\n", "\t", " ", "\u3000"]
WRITTEN = "的了很也，"
READABLE = set("".join([*WORDS, *BREAKS, KEPT, RIGHT_TERM, WRONG_TERM, WRITTEN]))


def slight(signals):
    """Every signal has a say, so that each is worked out on every text."""
    return dict.fromkeys(signals.terms, 0.002)


JUDGE = Judge(
    slight(FIRST) | {"decoder": 1},
    slight(FIRST) | slight(CLOSER) | {"decoder": 1},
    slight(WORD) | {"doubt": 1},
    0.3,
    {"formality": 1},
)


class ErraticReader:
    """Its doubts about a character depend on the text before it, so that one edit brings on another."""

    has_bert = True

    def read(self, sentences, least=1.0):
        return [self._read(text, least) for text in sentences]

    def fill(self, blanks):
        return [{c: math.log(Random(ord(c)).random()) for c in blank.choices} for blank in blanks]

    def _read(self, text, least):
        kept, rivals, branches = [0.999] * (len(text) + 1), {}, []
        for place in range(len(text) + 1):
            rng = Random(text[max(0, place - 5) : place + 1].encode(errors="replace"))
            if rng.random() < 0.25:
                kept[place] = 0.75 * rng.random() ** 2
                chance = (1 - kept[place]) * rng.choice([0.1, 0.6, 1, 1])
                new, size = rng.choice([("", 1), ("", 2), *[(rng.choice(WRITTEN), size) for size in (0, 1)]])
                output = text[:place] + new + text[place + size :]
                rivals[place] = {output[place : place + 1]: chance}
                if chance > least:
                    chances = [chance if i == place else 1 for i in range(len(output) + 1)]
                    branches.append(Hypothesis(output, chances))
        return Reading(text, kept, [1 - p for p in kept], rivals, branches)


def corrector(threshold=0.5, rounds=2, quick=False):
    assess = judged(Examiner(ErraticReader(), sorted(READABLE), quick), JUDGE)
    plain = Corrector(assess, READABLE, threshold, rounds, [KEPT], own_threshold=0.5)
    rule = {"pattern": "葡萄咖啡", "fix": "咖啡", "reason": "没有这种饮料"}
    return plain.with_rules(glossary={WRONG_TERM: RIGHT_TERM}, rules=[rule])


def texts(seed, count):
    """Each as its parts. Some are Traditional, and some are one sentence that must be cut."""
    rng = Random(seed)
    for number in range(count):
        if number % 10:
            parts = rng.choices(WORDS * 6 + PROTECTED + BREAKS + [WRONG_TERM], k=rng.randrange(1, 20))
        else:
            parts = rng.choices(WORDS[: rng.choice([-1, None])], k=80)
        yield [part.translate(TRADITIONAL) for part in parts] if rng.random() < 0.3 else parts


@pytest.mark.parametrize(("threshold", "quick"), [(0.5, False), (0.2, False), (0.8, True)])
def test_hints_are_in_order_on_whole_words_and_clear_of_edits_and_protected_text(threshold, quick):
    model, hints = corrector(threshold, quick=quick), 0
    hintable = {*WORDS, *(word.translate(TRADITIONAL) for word in WORDS), "。", "！"}
    for parts in texts(threshold, 40):
        text, words, start = "".join(parts), set(), 0
        for part in parts:
            words |= {(start, start + len(part))} if part in hintable else set()
            start += len(part)
        found = model.correct(text)
        assert found.target == apply_edits(text, found.edits)
        assert all(mark.original == text[mark.start : mark.end] for mark in (*found.edits, *found.hints))
        assert all(a.end <= b.start for a, b in pairwise(found.hints))
        for hint in found.hints:
            assert (hint.start, hint.end) in words or hint.original in WRONG_TERM, text
            assert all(edit.end < hint.start or hint.end < edit.start for edit in found.edits), text
            assert 0.3 <= hint.confidence <= 1
        assert all(found.target.count(part) >= parts.count(part) for part in PROTECTED), text
        hints += len(found.hints)
    assert hints > 30


def test_the_threshold_only_filters_edits_and_only_an_edit_hides_a_hint():
    models, thinned = {t: corrector(t) for t in (0, 0.3, 0.5, 0.7, 1)}, 0
    for text in map("".join, texts(1, 20)):
        found = {threshold: model.correct(text) for threshold, model in models.items()}
        for threshold, each in found.items():
            assert list(each.edits) == [edit for edit in found[0].edits if edit.confidence >= threshold]
            assert list(each.hints) == [
                hint
                for hint in found[1].hints
                if all(edit.end < hint.start or hint.end < edit.start for edit in each.edits)
            ]
        thinned += len(found[0].edits) > len(found[0.5].edits) > len(found[0.7].edits)
    assert thinned > 3


def test_a_later_round_keeps_each_earlier_edit():
    """Edits that touch merge, so the earlier one may be part of a longer one."""
    models, grown = [corrector(rounds=rounds).with_rules() for rounds in (1, 2, 3)], 0
    for text in map("".join, texts(2, 40)):
        for earlier, later in pairwise(model.correct(text) for model in models):
            for edit in earlier.edits:
                assert any(
                    e.start <= edit.start and edit.end <= e.end and edit.replacement in e.replacement
                    for e in later.edits
                ), text
            assert not earlier.edits or re.sub(r"\s", "", later.target) != re.sub(r"\s", "", text)
            grown += later.edits != earlier.edits
    assert grown > 5


def test_a_texts_result_does_not_depend_on_its_neighbours(monkeypatch):
    many = list(map("".join, texts(3, 30)))
    alone = [corrector().correct(text) for text in many]
    monkeypatch.setattr("copygec.correction.assessment.SENTENCES_AT_ONCE", 7)
    assert list(corrector().correct_many(many)) == alone
