"""A sentence as tagged words, in the one string that patterns match: "。o 我r 很g 忙a 。o 。o ".

Words are looked up, not tagged in context, which is fast enough for a data loader. ASCII in the text is
swapped for its full-width form, so every ASCII character of the string is markup.
"""

import re
from functools import cache, lru_cache

from copygec.grammar.lexicon import own_tags, tags, word_list
from copygec.text.script import HAN
from copygec.text.words import cut

EDGE = "。o "
"""It stands before and after every sentence."""

_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | dict.fromkeys([*range(0x21), 0x7F], 0x3000)
_HAN = re.compile(f"[{HAN}]")
_NUMBER = "[０-９．零〇一二两三四五六七八九十百千万亿几半]+"
_COUNTED = re.compile(f"([这那哪每]?)(第?{_NUMBER})?(多?)(.*)")

_Words = list[tuple[str, str]]


def _counted(word: str) -> _Words | None:
    """Take apart a word such as 这三本书 or 一个多月."""
    found = _COUNTED.fullmatch(word)
    assert found
    pointer, number, more, rest = found.groups("")
    if not (pointer or number):
        return None
    head = [(part, tag) for part, tag in ((pointer, "z"), (number, "m"), (more, "a")) if part]
    if not rest:
        return head
    for size in (2, 1):
        measure, noun = rest[:size], rest[size:]
        counts = own_tags().get(measure) == "q" or measure in word_list("SOMETIMES_MEASURE")
        if counts and (not noun or noun in own_tags() or tags().get(noun) == "n"):
            return [*head, (measure, "q"), *(_parts(noun) if noun else [])]
    return None


def _parts(word: str) -> _Words:
    """jieba keeps 很大, 看过, 一本 and 打篮球 whole, where grammar needs their parts."""
    own, known = own_tags(), tags()
    if word in own:
        return [(word, own[word])]
    if counted := _counted(word):
        return counted
    if not _HAN.match(word):
        return [(word, "e" if word.isalnum() else "k")]
    if word in word_list("TWO_WORDS"):
        return [*_parts(word[0]), *_parts(word[1:])]
    for size in range(len(word) - 1, 0, -1) if len(word) > 2 else ():
        if word[:size] in own and word[size:] in own:
            return [(part, own[part]) for part in (word[:size], word[size:])]
    first, rest, stem, last = word[0], word[1:], word[:-1], word[-1]
    if (
        (first in "很太不没最更真挺也都还就才又再别只要是" and own.get(rest, "?") in "avjxs")
        or (first in "在我你他她" and own.get(rest, "?") in "lhpz")
        or (first in "打踢弹戴穿骑坐看听吃喝做写拉开洗" and len(rest) > 1 and known.get(rest) == "n")
    ):
        return [(first, own.get(first, "v")), *_parts(rest)]
    if (last in "了过着得在给到" and own.get(stem, "?") in "vj") or (last == "们" and stem in known):
        return [*_parts(stem), (last, own[last])]
    if len(word) == 3 and own.get(first) in ("v", "a"):
        if word[1] in "得不" and (last in word_list("RESULT") or own.get(last) == "a" or last == first):
            return [(first, own[first]), (word[1], own[word[1]]), (last, own.get(last, "v"))]
        if rest in word_list("DIRECTION"):
            return [(first, own[first]), (rest, "v")]
    if len(word) == 2 and own.get(first) == "v" and last in word_list("PLAIN_RESULT"):
        return [(first, "v"), (last, own.get(last, "v"))]
    return [(word, known.get(word, "n" if len(word) < 4 else "k"))]


@lru_cache(maxsize=1 << 16)
def _tagged_word(word: str) -> str:
    return "".join(f"{part}{tag} " for part, tag in _parts(word.translate(_WIDE)))


@cache
def _measure_in_context() -> re.Pattern[str]:
    return re.compile(f"([mz] (?:{'|'.join(word_list('SOMETIMES_MEASURE'))}|所))[a-z]")


def tag(sentence: str) -> str:
    tagged = EDGE + "".join(map(_tagged_word, cut(sentence))) + EDGE
    return _measure_in_context().sub(r"\1q", tagged)


def keys(tagged: str) -> set[str]:
    """The words and the tags of a tagged sentence."""
    tokens = tagged.split(" ")[:-1]
    return {token[:-1] for token in tokens} | {token[-1] for token in tokens}


def offset(tagged: str, position: int) -> int:
    """Where a position between two tagged words lies in the sentence."""
    return position - 2 * tagged.count(" ", 0, position) - 1
