"""A user's own wrong → right pairs, and the edits that they make."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

from copygec.errors import InputError
from copygec.text.edits import Edit, classify
from copygec.text.phrases import Phrases, fold
from copygec.text.script import convert, han_only, to_simplified, traditional_lead

_ONE_WORD = re.compile("[A-Za-z0-9_]{2}")
_CONTEXT = 8
_PARTICLES = frozenset("不那这谁的地得了着有好完")


class GlossaryEdit(Edit):
    """An edit that the glossary made, and that needs no other reason."""


class Glossary:
    def __init__(self, pairs: Mapping[str, str]) -> None:
        self._pairs: dict[str, dict[str, str]] = defaultdict(dict)
        for wrong, right in pairs.items():
            check_pair(wrong, right)
            self._pairs[fold(wrong)][wrong] = right
        self._wrong = Phrases(pairs)
        self.right = Phrases(pairs.values())

    def edits(self, text: str, script: str, is_free: Callable[[int, int], bool]) -> Iterator[Edit]:
        """The edits of the spans that are free. Where two terms overlap, the earlier and longer one wins.

        A right term is written in the script of its line, or in `script` if the line shows none.
        """
        overall = cache(lambda: {"simplified": -1, "traditional": 1}.get(script) or traditional_lead(text))
        done = line_end = lead = 0
        for start, end in self._wrong.spans(text):
            if start >= line_end:
                line_end = text.find("\n", start) + 1 or len(text)
                lead = traditional_lead(text[text.rfind("\n", 0, start) + 1 : line_end]) or overall()
            found = text[start:end]
            right = self._right_for(found, lead) if start >= done else None
            is_term = right and _is_whole(text, start, end) and not _is_inside(text, start, found, right)
            if (
                right
                and right != found
                and is_term
                and is_free(start, end)
                and not _straddles(text, start, end)
            ):
                yield GlossaryEdit(start, end, found, right, classify(found, right))
                done = end

    def _right_for(self, found: str, lead: int) -> str | None:
        pairs = self._pairs[fold(found)]
        wrong = found if found in pairs else next(iter(pairs))
        right = pairs[wrong]
        if fold(wrong) == fold(right):  # A pair such as 裏 → 裡 is about the very forms.
            return right if wrong == found else None
        if wrong == found and traditional_lead(found):
            return right
        lead = traditional_lead(found) or lead
        if lead * traditional_lead(right) >= 0:
            return right
        return convert(right, "s2tw") if lead > 0 else to_simplified(right)


def _is_whole(text: str, start: int, end: int) -> bool:
    """A Latin term must not be the start or the end of a longer word."""
    return not any(_ONE_WORD.fullmatch(text[max(0, edge - 1) : edge + 1]) for edge in (start, end))


def _is_inside(text: str, start: int, found: str, right: str) -> bool:
    """小程 → 小程序 must leave 小程序 alone."""
    around = text[max(0, start + len(found) - len(right)) : start + len(right)]
    return len(right) > len(found) and fold(right) in fold(around)


def _straddles(text: str, start: int, end: int) -> bool:
    """Whether the match takes part of a word beside it, as 按装 does in 按装修风格.

    Where a wrong term is no word, one half of it may join a neighbour though the term is meant, as in
    不知到 and 高心地. That neighbour is then a particle.
    """
    from copygec.text.words import cut, tokenizer

    offset = max(0, start - _CONTEXT)
    words = pairwise(accumulate(map(len, cut(fold(text[offset : end + _CONTEXT]))), initial=offset))
    rests = [text[a:start] + text[end:b] for a, b in words if a < start < b < end or start < a < end < b]
    may_be_meant = len(rests) == 1 and not tokenizer().FREQ.get(fold(text[start:end]))
    return any(han_only(rest) and not (may_be_meant and fold(rest) in _PARTICLES) for rest in rests)


def check_pair(wrong: object, right: object) -> None:
    for term in wrong, right:
        if not isinstance(term, str) or not term.strip() or not term.replace("\u3000", " ").isprintable():
            raise InputError(f"a glossary's terms must be words on one line, and {term!r} is not")
    if wrong == right:
        raise InputError(f"the glossary changes {wrong!r} to itself")


def read_glossary(path: "str | Path") -> dict[str, str]:
    from copygec.text import glossary_file

    return glossary_file.read_glossary(path)
