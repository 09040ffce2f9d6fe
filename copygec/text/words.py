"""Words, through jieba."""

import logging
import warnings
from functools import cache

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba imports pkg_resources, which warns that it is deprecated.
    import jieba


@cache
def tokenizer() -> jieba.Tokenizer:
    """Our own tokenizer, so that words a host program adds to jieba's don't change our results."""
    jieba.setLogLevel(logging.WARNING)
    words = jieba.Tokenizer()
    words.initialize()
    return words


def cut(text: str) -> list[str]:
    """The words of `text`, which join back into it exactly."""
    return list(tokenizer().cut(text, HMM=False))
