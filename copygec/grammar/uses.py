"""What can still be taught of an edit that fits no point: how its word is made, or what it is for.

These reasons keep the general point of the edit's type, since they know the word and not the construction.
"""

from copygec.grammar.fix import Finding, Fix
from copygec.grammar.lexicon import own_tags, word_list
from copygec.grammar.rule import Reason
from copygec.grammar.slips import is_plain_word, is_word, word_span, word_spans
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


def _is_one_word(text: str) -> bool:
    """jieba also lists pairs of grammatical words, such as 还要."""
    if text in own_tags():
        return is_plain_word(text) or own_tags()[text] in "crh"
    return is_plain_word(text) and not all(character in own_tags() for character in text)


def _set_phrase(fix: Fix, point: str) -> Finding | None:
    start, end = _around(fix.right, fix.start, fix.end)
    is_part = max(len(fix.old), len(fix.new)) <= (end - start) // 2
    if is_part and _is_set_phrase(fix.right[start:end]) and not is_word(fix.wrong[fix.in_wrong(start, end)]):
        return _say(fix, point, "words", "set-phrase", (start, end))
    return None


def _needless(fix: Fix, point: str) -> Finding | None:
    first, last = _around(fix.wrong, fix.start, fix.start + len(fix.old))
    whole = fix.wrong[first:last]
    span = first, last - len(fix.old)
    if found := _say(fix, point, "shortened", f"{whole}→{fix.right[slice(*span)]}", span):
        return found
    return _say(fix, point, "needless", fix.old) if whole == fix.old or not is_plain_word(whole) else None


def _wanted(fix: Fix, point: str) -> Finding | None:
    span = _around(fix.right, fix.start, fix.end)
    whole = fix.right[slice(*span)]
    if len(fix.new) < len(whole) < 4 and _is_one_word(whole):
        return _say(fix, point, "words", "whole", span)
    is_alone = {fix.start, fix.end} <= {0, *(word.end for word in fix.words)}
    is_doubling = fix.right[: fix.start].endswith(fix.new)
    return _say(fix, point, "wanted", fix.new) if is_alone and not is_doubling else None


def _noted(fix: Fix, point: str, span: tuple[int, int]) -> Finding | None:
    """The note on the word that is needed. A word of one character, or in two tables, has too many uses."""
    right = fix.right[slice(*span)]
    notes = notes_on(right)
    if len(right) < 2 or len(notes) != 1:
        return None
    zh, en = notes[0]
    reason = Reason(
        point, f"{{right}}{zh}，这里要的正是这个词。", f"{{right}} {en}, and is the word needed here."
    )
    return fix.finding(reason, *span)


def _coined(fix: Fix, point: str, span: tuple[int, int]) -> Finding | None:
    right, wrong = fix.right[slice(*span)], fix.wrong[fix.in_wrong(*span)]
    first, last = _around(fix.wrong, fix.start, fix.start + len(fix.old))
    runs_on = first < span[0] or last > span[0] + len(wrong)
    is_phrase = runs_on or any(own_tags().get(character) in _GRAMMATICAL for character in wrong)
    is_unknown = len(wrong) == 2 and not tokenizer().FREQ.get(wrong) and wrong not in own_tags()
    return (
        _say(fix, point, "words", "coined", span) if is_unknown and is_word(right) and not is_phrase else None
    )


def _swapped(fix: Fix, point: str) -> Finding | None:
    span = word_span(fix) or (fix.start, fix.end)
    is_alone = span == (fix.start, fix.end)
    return (
        _coined(fix, point, span)
        or _noted(fix, point, span)
        or (_say(fix, point, "wanted", fix.new) if is_alone else None)
    )


def by_use(fix: Fix, point: str) -> Finding | None:
    """`point` is the general one for the edit's type."""
    if han_only(fix.old + fix.new) != fix.old + fix.new or point == "word-order":
        return None
    teach = _swapped if fix.old and fix.new else _needless if fix.old else _wanted
    return _set_phrase(fix, point) or teach(fix, point)
