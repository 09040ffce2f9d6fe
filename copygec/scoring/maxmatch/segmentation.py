"""Turning a system's lines into tokens that can be compared with the gold's."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from copygec.errors import InputError
from copygec.scoring.m2 import Sentence

# The common block is enough to tell that text is Chinese, and spares the scorer from loading opencc.
_CHINESE = re.compile("[\u4e00-\u9fff]")
_ENOUGH_WORDS = 10


def tokenize(hypotheses: Sequence[str], references: Sequence[Sentence], raw: bool) -> list[list[str]]:
    """Project raw lines, or split segmented ones. Lines cut unlike the gold would get a false low score."""
    sources = [sentence.tokens for sentence in references]
    if raw:
        from copygec.scoring.maxmatch.projection import project  # It loads jieba's dictionary.

        return project(hypotheses, sources)
    tokens = [line.split() for line in hypotheses]
    pairs = [(words, source) for words, source in zip(tokens, sources, strict=True) if words]
    chinese = [(words, source) for words, source in pairs if _CHINESE.search("".join(source))]
    if 2 * sum(_is_unsegmented(*pair) for pair in chinese) > len(chinese):
        raise InputError("the text isn't cut into words, but the gold is; pass --raw to score it")
    by_character = not _has_words((words for words, _ in chinese), 1)
    if by_character and _has_words((source for _, source in chinese), _ENOUGH_WORDS):
        raise InputError("the text is cut into characters, but the gold into words; pass --raw")
    return tokens


def _is_unsegmented(words: Sequence[str], source: Sequence[str]) -> bool:
    """Whether the line has far fewer tokens than the source, and far longer ones."""
    if 2 * len(words) > len(source):
        return False
    return len("".join(words)) / len(words) >= 2 * len("".join(source)) / len(source)


def _has_words(lines: Iterable[Sequence[str]], count: int) -> bool:
    words = (token for tokens in lines for token in tokens if len(token) > 1 and _CHINESE.search(token))
    return len(list(islice(words, count))) == count
