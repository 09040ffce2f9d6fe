"""A question as a person types it, brought to the form of the training corpus."""

import re
import unicodedata
from collections.abc import Container, Mapping
from pathlib import Path

from copygec.errors import InputError
from copygec.text.files import read_lines

NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?")
_WORD = re.compile(rf"{NUMBER.pattern}(?!\w)|[\u3400-\u9fff]|#|[^\W\u3400-\u9fff]+[+#]*")
_DROPPED = re.compile(r"['’]s\b|['’]|(?<=\d),(?=\d{3})")


def words(question: str) -> list[str]:
    """Lower case, without punctuation or `'s`. `don't` is `dont`, `40,000` is `40000`, and `c++` stays."""
    return _WORD.findall(_DROPPED.sub("", unicodedata.normalize("NFKC", question).lower()))


def read_misspellings(path: Path) -> dict[str, list[str]]:
    """Lines of a misspelt word, a tab and its correction."""
    corrections = {}
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            wrong, *rest = map(words, line.strip().split("\t"))
            if len(wrong) != 1 or len(rest) != 1 or not rest[0]:
                raise InputError("expected one misspelt word, a tab and its correction", path, number)
            corrections[wrong[0]] = rest[0]
    return corrections


def respell(question: list[str], misspellings: Mapping[str, list[str]]) -> list[str]:
    return [right for word in question for right in misspellings.get(word, [word])]


def stem(question: list[str], known: Container[str]) -> list[str]:
    """A word that the model knows stays, so this suits corpora that aren't stemmed, too."""
    from nltk.stem.snowball import EnglishStemmer  # Slow to import.

    stemmer = EnglishStemmer()
    return [word if word in known else stemmer.stem(word) for word in question]
