"""A sentence as tagged words, in the one string that patterns match: "。o 我r 很g 忙a 。o 。o ".

Words are looked up, not tagged in context, which is fast enough for a data loader. ASCII in the text is
swapped for its full-width form, so every ASCII character of the string is markup.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from copygec.grammar.lexicon import own_tags, tags, word_list
from copygec.grammar.patterns import WIDE
from copygec.text.script import HAN
from copygec.text.words import cut

_EDGE = "。o "
_HAN = re.compile(f"[{HAN}]")
_NUMBER = re.compile("第?[０-９．零〇一二两三四五六七八九十百千万亿几]+|半")
_FIGURE = re.compile(
    "[０-９][０-９．]*％?|％|[一二三四五六七八九十百千万]+分之[一二三四五六七八九十百]*|[二两三四五六七八九]{1,2}成"
)
_INNER_POINT = re.compile("(?<=[０-９Ａ-Ｚａ-ｚ])[a-z] ．[a-z] (?=[０-９Ａ-Ｚａ-ｚ])")
_SLOGAN = re.compile("[“《]k (?:[^ 。！？“”《》]++ ){1,16}+[”》]k")
_TOKEN = re.compile("[^ ]+([a-z]) ")

_Words = list[tuple[str, str]]


class Word(NamedTuple):
    """It is `sentence[start:end]`, and ends at `position` in the tagged string."""

    start: int
    end: int
    tag: str
    position: int


def _listed(word: str) -> str | None:
    return own_tags().get(word) or ("m" if _NUMBER.fullmatch(word) else None)


def _as_listed_words(phrase: str) -> _Words | None:
    """The phrase as words of our own lists, the longest first, if it is made of nothing else."""
    if not phrase:
        return []
    for size in range(len(phrase), 0, -1):
        if (listed := _listed(phrase[:size])) and (rest := _as_listed_words(phrase[size:])) is not None:
            return [(phrase[:size], listed), *rest]
    return None


def _is_two_words(word: str) -> bool:
    """Whether a word is a grammatical word and its neighbour, as 很大, 看过 and 一本 are."""
    first, last = word[0], word[1]
    first_tag, last_tag = _listed(first) or "?", _listed(last) or "?"
    return (
        word in word_list("TWO_WORDS")
        or (first_tag in "mz" and (last_tag in "qm" or last in word_list("SOMETIMES_MEASURE")))
        or (first in "很太不没最更真挺也都还就才又再别只要是" and last_tag in "avxs")
        or (first in "在我你他她" and last_tag in "lhpz")
        or (first_tag == "v" and (last in "了过着得在给到" or last in word_list("PLAIN_RESULT")))
    )


def _parts(word: str) -> _Words:
    """jieba keeps phrases such as 见过面, 一个半 and 打篮球 whole, where grammar needs their parts."""
    known = tags()
    if listed := _listed(word):
        return [(word, listed)]
    if not _HAN.match(word):
        return [(word, "e" if word.isalnum() else "k")]
    if len(word) == 2 and _is_two_words(word):
        return [*_parts(word[0]), *_parts(word[1])]
    if len(word) > 2 and word not in word_list("DOUBLED"):
        if parts := _as_listed_words(word):
            return parts
        first, last = word[0], word[-1]
        if (first in "打踢弹戴穿骑坐看听吃喝做写拉开洗很不这那每" and known.get(word[1:], "?") in "na") or (
            _listed(first) == "m" and _listed(word[1]) == "q"
        ):
            return [*_parts(first), *_parts(word[1:])]
        if (last in "们了" and word[:-1] in known) or (last in "的地" and known.get(word[:-1], "?") in "ad"):
            return [*_parts(word[:-1]), (last, "u")]
    return [(word, known.get(word, "n" if len(word) < 4 else "k"))]


@lru_cache(maxsize=1 << 16)
def _tagged_word(word: str) -> str:
    return "".join(f"{part}{tag} " for part, tag in _parts(word.translate(WIDE)))


@cache
def _in_context() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A measure word after a number, and a name such as 小刘."""
    measures, names = ("".join(word_list(name)) for name in ("SOMETIMES_MEASURE", "NAME"))
    return re.compile(f"(?<=[mz] [{measures}])[a-z]"), re.compile(f"(?<= [小老])a ([{names}])[a-z]")


def _shortest_words(word: str) -> list[str]:
    """主要原因 is 主要 and 原因, and 据统计 is 据 and 统计."""
    known = tags()
    if word in word_list("RUN_TOGETHER") or (word[0] in "万亿余" and word[1:] in word_list("UNIT")):
        return list(word)
    if len(word) > 2 and not _listed(word):
        for size in (2, 3, 1):
            first, rest = word[:size], word[size:]
            if first in known and (rest in known or (len(rest) > 2 and rest[:2] in known)):
                return [*_shortest_words(first), *_shortest_words(rest)]
    return [word]


@lru_cache(maxsize=1 << 16)
def _finely_tagged_word(word: str) -> str:
    if _FIGURE.fullmatch(wide := word.translate(WIDE)):
        return f"{wide}m "
    parts, whole = _shortest_words(word), tags().get(word, "k")
    if (
        whole in "nhlj"
        and len(parts) > 1
        and len(word) > 2
        and len(parts[-1]) == 1
        and not _listed(parts[-1])
    ):
        return "".join(f"{part}{whole} " for part in parts)  # 消费者 is a noun, whatever its parts are.
    return "".join(map(_tagged_word, parts))


def tag(sentence: str, fine: bool = False) -> str:
    """`fine` takes compounds apart, so that a pattern finds a word inside them.

    It also keeps 3.14 whole, and lets a clause run on through the comma of a slogan or a title.
    """
    measure, name = _in_context()
    tagged = "".join(map(_finely_tagged_word if fine else _tagged_word, cut(sentence)))
    if fine:
        tagged = _INNER_POINT.sub("．", tagged)
        tagged = _SLOGAN.sub(lambda slogan: slogan[0].replace("，o", "，k").replace("：o", "：k"), tagged)
    return name.sub(r"\1h", measure.sub("q", _EDGE + tagged + _EDGE))


def keys(tagged: str) -> set[str]:
    """The words and the tags of a tagged sentence."""
    tokens = tagged.split(" ")[:-1]
    return {token[:-1] for token in tokens} | {token[-1] for token in tokens}


def offset(tagged: str, position: int) -> int:
    """Where a position between two tagged words lies in the sentence."""
    return position - 2 * tagged.count(" ", 0, position) - 1


def words(tagged: str) -> list[Word]:
    """The words of the sentence, without the two edges."""
    return [
        Word(offset(tagged, token.start()), offset(tagged, token.end()), token[1], token.end())
        for token in _TOKEN.finditer(tagged)
    ][1:-1]
