"""Recognising the errors that need no pattern: wrong characters, repeats, and mistaken marks."""

import unicodedata
from itertools import accumulate, pairwise

from copygec.grammar.fix import Finding, Fix
from copygec.grammar.lexicon import own_tags, word_list
from copygec.grammar.table import POINTS
from copygec.text.normalisation import normal_form
from copygec.text.readings import blurred, readings
from copygec.text.script import han_only
from copygec.text.widths import FULL_WIDTH
from copygec.text.words import cut, tokenizer

# In jieba's counts. Its dictionary holds common misspellings, such as 知到, with lower counts than this.
_COMMON, _PLAIN = 30, 300
COMPLEMENTS = set("来去上下出起到过完好住了着")
# A character with one of these tags is a word in its own right, and no mere part of one.
_FREE_TAGS = set("pcsdxvr")
_DOUBLING = dict.fromkeys("vj", "verb") | {"a": "adjective"} | dict.fromkeys("upcyxsb", "function")
# Doubled, these close a list and modify a verb, though they are tagged as a verb and an adjective.
_MISLEADING_TAG = set("等多")
_SENTENCE_MARKS = set("。？！")
# Rules tell these apart, and say more than that they sound alike.
_BY_GRAMMAR = [set("的地得"), set("他她它"), set("你您"), set("吗吧嘛呢了啦")]


def _say(fix: Fix, point: str, reason: str, span: tuple[int, int] | None = None) -> Finding:
    return fix.finding(POINTS[point].reasons[reason], *(span or (fix.start, fix.end)))


def is_word(text: str) -> bool:
    return len(text) > 1 and tokenizer().FREQ.get(text, 0) >= _COMMON


def is_plain_word(text: str) -> bool:
    """A word that every dictionary has, unlike jieba's 买下 and 错话."""
    is_common = tokenizer().FREQ.get(text, 0) >= _PLAIN or text in own_tags() or len(text) == 4
    has_complement = text[1:] in COMPLEMENTS and own_tags().get(text) not in ("d", "t")
    is_compound = has_complement or text[1:] == text[0]
    return len(text) > 1 and is_common and not is_compound and text not in word_list("LOOSE_WORD")


def is_one_word(text: str) -> bool:
    """jieba also lists pairs of grammatical words, such as 还要."""
    if text in own_tags():
        return is_plain_word(text) or own_tags()[text] in "crh"
    return is_plain_word(text) and not all(character in own_tags() for character in text)


def word_spans(text: str) -> list[tuple[int, int]]:
    return list(pairwise(accumulate(map(len, cut(text)), initial=0)))


def _word_at(text: str, position: int) -> str:
    return next((text[start:end] for start, end in word_spans(text) if start <= position < end), "")


def word_span(fix: Fix) -> tuple[int, int] | None:
    """The word or the idiom of the corrected text that holds the whole edit."""
    idioms = [(start, end) for start, end in word_spans(fix.right) if end - start == 4]
    for start, end in [*idioms, *((word.start, word.end) for word in fix.words)]:
        if start <= fix.start < fix.end <= end:
            # jieba also lists phrases, such as 不能允许 and 快活地, which a reason must not call words.
            halves = [(start, start + 2), (start + 2, end)]
            if end - start == 4 and all(is_word(fix.right[i:j]) for i, j in halves):
                return next(((i, j) for i, j in halves if i <= fix.start and fix.end <= j), (start, end))
            if end - start == 3 and fix.right[end - 1] in "的地":
                return (start, end - 1) if fix.end < end else None
            return start, end
    return None


def sound_alike(one: str, other: str) -> bool:
    first, second = (
        {*map(blurred, readings(c) if c in word_list("TWO_READINGS") else readings(c)[:1])}
        for c in (one, other)
    )
    return not first.isdisjoint(second)


def look_alike(one: str, other: str) -> bool:
    return any(one in characters and other in characters for characters in word_list("LOOK_ALIKE"))


def _wrong_character(fix: Fix, span: tuple[int, int]) -> Finding | None:
    pairs = [(old, new) for old, new in zip(fix.old, fix.new, strict=True) if old != new]
    in_word = span[1] - span[0] > 1
    is_grammar = not in_word or fix.right[span[1] - 1] == "们"
    if is_grammar and any({fix.old, fix.new} <= characters for characters in _BY_GRAMMAR):
        return None
    reason = "in-word" if in_word else "alone"
    if all(sound_alike(*pair) for pair in pairs):
        return _say(fix, "sound-alike", reason, span)
    if len(pairs) == 1 and look_alike(*pairs[0]):
        return _say(fix, "look-alike", reason, span)
    spoiled = len(pairs) == 1 and not is_word(_word_at(fix.wrong, fix.start))
    if spoiled and is_plain_word(fix.right[slice(*span)]) and not is_word(fix.wrong[fix.in_wrong(*span)]):
        return _say(fix, "miswritten-word", "character", span)
    return None


def _spelling(fix: Fix) -> Finding | None:
    span = word_span(fix)
    if not span:
        return None
    right, wrong = fix.right[slice(*span)], fix.wrong[fix.in_wrong(*span)]
    if len(right) > 1 and sorted(right) == sorted(wrong):
        return _say(fix, "miswritten-word", "order", span)
    return _wrong_character(fix, span) if len(fix.old) == len(fix.new) else None


def _stray(fix: Fix) -> Finding | None:
    """A character in the middle of a word, as in 长年辈. One such as 了 or 不 is a matter of grammar."""
    if fix.new or len(fix.old) > 1 or fix.old in own_tags():
        return None
    for word in fix.words:
        span = word.start, word.end
        if word.start < fix.start < word.end and is_plain_word(fix.right[slice(*span)]):
            is_other_word = is_word(fix.wrong[fix.in_wrong(*span)])
            return None if is_other_word else _say(fix, "miswritten-word", "stray", span)
    return None


def _repeat(fix: Fix) -> Finding | None:
    """What doubling can mean depends on the kind of word, in the copy that is kept."""
    size = len(fix.old)
    if fix.new or fix.old not in (fix.right[: fix.start][-size:], fix.right[fix.end :][:size]):
        return None
    start = fix.start - size if fix.right[: fix.start].endswith(fix.old) else fix.start
    kept = [word for word in fix.words if word.start < start + size and start < word.end]
    if len(kept) == 1 and kept[0].end - kept[0].start > size:
        # In 现在在 and 必要要 the second is a word of its own.
        is_own_word = own_tags().get(fix.old) in ("p", "x")
        span = kept[0].start, kept[0].end
        is_slip = is_word(fix.right[slice(*span)]) and not is_own_word
        return _say(fix, "repeated-word", "part", span) if is_slip else None
    is_known = len(kept) == 1 and fix.old not in _MISLEADING_TAG
    return _say(fix, "repeated-word", _DOUBLING.get(kept[0].tag, "other") if is_known else "other")


def _is_marks(text: str) -> bool:
    return all(unicodedata.category(character)[0] == "P" for character in text)


def _punctuation(fix: Fix) -> Finding:
    old, new = fix.old.translate(FULL_WIDTH), fix.new.translate(FULL_WIDTH)
    if old == new:
        return _say(fix, "mark-width", "full" if fix.new == new else "half")
    if not new:
        return _say(fix, "mark-needless", "needless")
    if not old:
        return _say(
            fix, "mark-missing", "end" if new in _SENTENCE_MARKS else "pause" if new == "，" else "other"
        )
    reasons = {("。", "，"): "go-on", ("，", "。"): "stop", ("，", "、"): "list", ("、", "，"): "no-list"}
    return _say(fix, "mark-choice", "question" if new == "？" else reasons.get((old, new), "other"))


def by_characters(fix: Fix) -> Finding | None:
    """What the characters alone show."""
    if _is_marks(fix.old + fix.new):
        return _punctuation(fix)
    if fix.new in (fix.old, normal_form(fix.old, is_traditional=True)):
        return _say(fix, "mixed-script", "traditional" if fix.is_traditional else "simplified")
    if han_only(fix.old + fix.new) != fix.old + fix.new:
        return None
    return _repeat(fix) or _spelling(fix) or _stray(fix)


def was_in_another_word(fix: Fix, span: tuple[int, int]) -> bool:
    """Whether the writer's side of `span` makes a word with a character beside it, as 为 does in 为了."""
    written = fix.in_wrong(*span)
    wider = fix.wrong[max(0, written.start - 1) : written.stop], fix.wrong[written.start : written.stop + 1]
    cuts = {0, *(end for _, end in word_spans(fix.wrong))}
    is_cut = written.start in cuts, written.stop in cuts
    return any(
        text != fix.wrong[written] and (is_one_word(text) or (not apart and bool(tokenizer().FREQ.get(text))))
        for text, apart in zip(wider, is_cut, strict=True)
    )


def _incomplete(fix: Fix, span: tuple[int, int]) -> Finding | None:
    right, wrong = fix.right[slice(*span)], fix.wrong[fix.in_wrong(*span)]
    if len(fix.new) > 1 or len(right) not in (2, 4) or is_word(wrong) or was_in_another_word(fix, span):
        return None
    if right in word_list("SHORTENED") and wrong == right[0]:
        return _say(fix, "incomplete-word", "literary", span)
    if wrong in word_list("BOUND"):
        return _say(fix, "incomplete-word", "bound", span)
    if right in word_list("LIKE_FIRST" if wrong == right[0] else "LIKE_LAST"):
        return _say(fix, "incomplete-word", "short", span)
    if wrong in word_list("SHORT_WORD") or own_tags().get(wrong) in _FREE_TAGS:
        return None
    return _say(fix, "incomplete-word", "part", span)


def by_word(fix: Fix) -> Finding | None:
    """One word for a like one: the last resort, since it says the least."""
    span = word_span(fix)
    if not span or han_only(fix.old + fix.new) != fix.old + fix.new:
        return None
    right, wrong = fix.right[slice(*span)], fix.wrong[fix.in_wrong(*span)]
    if not is_plain_word(right):
        return None
    if not fix.old:
        return _incomplete(fix, span)
    if _word_at(fix.wrong, span[0]) != wrong:
        return None
    if len(wrong) == len(right) and is_word(wrong) and len(set(wrong)) > 1 and set(wrong) & set(right):
        return _say(fix, "confusable-word", "shared", span)
    return None
