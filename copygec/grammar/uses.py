"""What can still be taught of an edit that fits no point: how its word is made, or what it is for.

These reasons keep the general point of the edit's type, since they know the word and not the construction.
"""

from copygec.grammar.fix import Finding, Fix
from copygec.grammar.lexicon import own_tags, tags, word_list
from copygec.grammar.rule import Reason
from copygec.grammar.slips import (
    COMPLEMENTS,
    is_one_word,
    is_plain_word,
    is_word,
    sound_alike,
    was_in_another_word,
    word_span,
    word_spans,
)
from copygec.grammar.usage import notes_on, word_tables
from copygec.text.script import han_only
from copygec.text.words import tokenizer

# A string with a character of one of these tags is a phrase, and no attempt at a word.
_GRAMMATICAL = set("ubgdrzsyp")


def _say(fix: Fix, point: str, table: str, key: str, span: tuple[int, int] | None = None) -> Finding | None:
    both = word_tables("uses.toml")[table].get(key)
    return fix.finding(Reason(point, *both), *(span or (fix.start, fix.end))) if both else None


def _around(text: str, start: int, end: int) -> tuple[int, int]:
    """The span of the words that `text[start:end]` overlaps, or that an empty span lies inside."""
    spans = [(i, j) for i, j in word_spans(text) if i < end and start < j]
    return (spans[0][0], spans[-1][1]) if spans else (start, end)


def _is_set_phrase(text: str) -> bool:
    is_two_words = is_word(text[:2]) and is_word(text[2:]) and tokenizer().FREQ.get(text[:2], 0) > 1000
    return text in word_list("SET_PHRASE") or (len(text) == 4 and is_word(text) and not is_two_words)


def _set_phrase(fix: Fix, point: str) -> Finding | None:
    start, end = _around(fix.right, fix.start, fix.end)
    is_part = max(len(fix.old), len(fix.new)) <= (end - start) // 2
    if is_part and _is_set_phrase(fix.right[start:end]) and not is_word(fix.wrong[fix.in_wrong(start, end)]):
        return _say(fix, point, "words", "set-phrase", (start, end))
    return None


def _may_begin_a_word(fix: Fix) -> bool:
    """Whether what was deleted makes a verb or an adjective with the next character, as in 为难 and 等到."""
    longer = fix.old + fix.right[fix.end :][:1]
    return longer != fix.old and is_word(longer) and tags().get(longer) in ("v", "j", "a")


def _needless(fix: Fix, point: str) -> Finding | None:
    first, last = _around(fix.wrong, fix.start, fix.start + len(fix.old))
    whole = fix.wrong[first:last]
    span = first, last - len(fix.old)
    if found := _say(fix, point, "shortened", f"{whole}→{fix.right[slice(*span)]}", span):
        return found
    is_part = (whole != fix.old and is_plain_word(whole)) or _may_begin_a_word(fix)
    return None if is_part else _say(fix, point, "needless", fix.old)


def _wanted(fix: Fix, point: str) -> Finding | None:
    span = _around(fix.right, fix.start, fix.end)
    whole = fix.right[slice(*span)]
    if len(fix.new) < len(whole) < 4 and is_one_word(whole):
        is_rewording = was_in_another_word(fix, span) or is_word(fix.wrong[fix.in_wrong(*span)])
        return None if is_rewording else _say(fix, point, "words", "whole", span)
    is_alone = {fix.start, fix.end} <= {0, *(word.end for word in fix.words)}
    is_doubling = fix.right[: fix.start].endswith(fix.new)
    return _say(fix, point, "wanted", fix.new) if is_alone and not is_doubling else None


def _noted(fix: Fix, point: str, span: tuple[int, int]) -> Finding | None:
    """The note on the word that is needed.

    A word of one character, or in two tables, has too many uses, and a pronoun goes by who is meant.
    """
    right = fix.right[slice(*span)]
    notes = notes_on(right)
    if len(right) < 2 or len(notes) != 1 or own_tags().get(right) == "r":
        return None
    zh, en = notes[0]
    reason = Reason(
        point, f"{{right}}{zh}，这里要的正是这个词。", f"{{right}} {en}, and is the word needed here."
    )
    return fix.finding(reason, *span)


def _unknown(fix: Fix, point: str, span: tuple[int, int]) -> Finding | None:
    right, wrong = fix.right[slice(*span)], fix.wrong[fix.in_wrong(*span)]
    first, last = _around(fix.wrong, fix.start, fix.start + len(fix.old))
    runs_on = first < span[0] or last > span[0] + len(wrong)
    has_grammar = fix.new in COMPLEMENTS or any(own_tags().get(one) in _GRAMMATICAL for one in wrong)
    is_phrase = runs_on or has_grammar
    is_unknown = len(wrong) == 2 and not tokenizer().FREQ.get(wrong) and wrong not in own_tags()
    is_attempt = is_word(right) and any(sound_alike(one, other) for one in wrong for other in right)
    return _say(fix, point, "words", "unknown", span) if is_unknown and is_attempt and not is_phrase else None


def _swapped(fix: Fix, point: str) -> Finding | None:
    span = word_span(fix) or (fix.start, fix.end)
    # A word's use is beside the point where its character was only miswritten, as 尼 for 呢.
    is_chosen = span == (fix.start, fix.end) and (fix.old in own_tags() or is_word(fix.old))
    return (
        _unknown(fix, point, span)
        or _noted(fix, point, span)
        or (_say(fix, point, "wanted", fix.new) if is_chosen else None)
    )


def by_use(fix: Fix, point: str) -> Finding | None:
    """`point` is the general one for the edit's type."""
    if han_only(fix.old + fix.new) != fix.old + fix.new or point == "word-order":
        return None
    teach = _swapped if fix.old and fix.new else _needless if fix.old else _wanted
    return _set_phrase(fix, point) or teach(fix, point)
