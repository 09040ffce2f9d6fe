"""A stray character of the other script, as 師 is in 我们的老師."""

import re
from collections.abc import Iterator

from copygec.grammar.checking import Fault
from copygec.grammar.table import CHECKS
from copygec.text.normalisation import normal_form
from copygec.text.script import convert_in_place, simplified_forms, simplified_only

# The line's own script must show in this many characters for each stray one, or the mix may be meant.
_MAJORITY = 2
# Quoted or bracketed words are often shown for their very form, and so is Japanese in a list of languages.
_MENTION = re.compile("日本語|[“‘「『《〈（(][^“‘「『《〈（(”’」』》〉）)]{1,30}[”’」』》〉）)]")
_CONTEXT = 4
# In jieba's counts: a character that stands alone must be an everyday word, and so no name.
_EVERYDAY = 20_000


def strays(line: str, is_traditional: bool) -> Iterator[Fault]:
    traditional = [i for i, character in enumerate(line) if ord(character) in simplified_forms()]
    simplified = [i for i, character in enumerate(line) if character in simplified_only()]
    own, other = (traditional, simplified) if is_traditional else (simplified, traditional)
    if not other or len(own) < _MAJORITY * len(other):
        return
    mentioned = {i for mention in _MENTION.finditer(line) for i in range(*mention.span())}
    for place in other:
        start = max(0, place - _CONTEXT)
        around, at = line[start : place + _CONTEXT + 1], place - start
        fix = (_as_traditional if is_traditional else _as_simplified)(around, at)
        if fix and place not in mentioned:
            yield Fault(
                CHECKS["stray-simplified" if is_traditional else "stray-traditional"], place, place + 1, fix
            )


def _as_traditional(text: str, at: int) -> str | None:
    """Hong Kong writes some characters as the mainland does, such as 着 and 温."""
    forms = [convert_in_place(normal_form(text, is_traditional=True), to)[at] for to in ("s2tw", "s2hk")]
    return None if text[at] in forms else forms[0]


def _as_simplified(text: str, at: int) -> str | None:
    """Names keep old forms, so the character must be an everyday word, or part of a word that is no name."""
    from copygec.grammar.tagging import tag, words
    from copygec.text.words import tokenizer

    simplified = normal_form(text, is_traditional=False)
    word = next(word for word in words(tag(simplified)) if word.start <= at < word.end)
    written, right = text[word.start : word.end], simplified[word.start : word.end]
    counts = tokenizer().FREQ
    is_plain = word.tag != "h" or right.endswith(("师", "生", "人", "员"))
    is_word = is_plain and not counts.get(written) if len(right) > 1 else counts.get(right, 0) >= _EVERYDAY
    return simplified[at] if is_word else None
