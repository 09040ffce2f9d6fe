"""Words, through jieba."""

import logging
import re
import warnings
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from math import inf, log
from string import ascii_letters, digits

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba imports pkg_resources, which warns that it is deprecated.
    import jieba

# jieba looks for words within the first group's runs. Any other character, or CR LF, is a word by itself.
_PIECE = re.compile(r"([\u4e00-\u9fd5a-zA-Z0-9+#&._%-]+)|(\r\n|.)", re.DOTALL)
_LETTERS = frozenset(ascii_letters + digits)


@cache
def tokenizer() -> jieba.Tokenizer:
    """Our own tokenizer, so that words a host program adds to jieba's don't change our results."""
    jieba.setLogLevel(logging.WARNING)
    words = jieba.Tokenizer()
    words.initialize()
    return words


def cut(text: str) -> list[str]:
    """The words of `text`, which join back into it exactly.

    They are those that jieba finds without its HMM. Its own search takes twice as long, and making noise
    spends most of its time here.
    """
    words: list[str] = []
    for run, other in _PIECE.findall(text):
        words += _words_of(run) if run else (other,)
    return words


@lru_cache(maxsize=64)  # A sentence is often cut again after an edit, which changes one clause.
def _words_of(run: str) -> list[str]:
    words, ends, start = [], _word_ends(run), 0
    while start < len(run):
        words.append(run[start : (start := ends[start])])
    if _LETTERS.isdisjoint(words):
        return words
    groups = groupby(words, _LETTERS.__contains__)
    return [word for are_letters, group in groups for word in (["".join(group)] if are_letters else group)]


def _word_ends(run: str) -> list[int]:
    """From each place, where the first word ends in the likeliest cutting of the rest."""
    count_of, size = tokenizer().FREQ.get, len(run)
    total, best, ends = log(tokenizer().total), [0.0] * (size + 1), list(range(1, size + 1))
    for start in reversed(range(size)):
        uses = count_of(run[start])
        top, end = log(uses) - total + best[start + 1] if uses else -inf, start + 2
        # A word's beginnings are listed too, with a count of 0.
        while end <= size and (uses := count_of(run[start:end])) is not None:
            if uses and (score := log(uses) - total + best[end]) >= top:
                top, ends[start] = score, end
            end += 1
        best[start] = top if top > -inf else best[start + 1] - total
    return ends


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word of `text` starts and ends."""
    return list(pairwise(accumulate(map(len, cut(text)), initial=0)))


def count(word: str) -> int:
    """How often jieba's corpus of 60 million words has this one."""
    return int(tokenizer().FREQ.get(word, 0))


def log_probability(word: str) -> float:
    """By those counts, with one added."""
    return log((count(word) + 1) / tokenizer().total)
