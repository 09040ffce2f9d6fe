"""Reading a model in the ARPA format."""

import re
from array import array
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from copygec.errors import InputError
from copygec.research.lm.backoff import Backoff
from copygec.research.lm.model import UNITS, Model
from copygec.research.lm.smoothing import Numbers
from copygec.research.lm.trie import ABSENT, Trie
from copygec.research.lm.vocabulary import END, MARKERS, RESERVED, START, Integers, Vocabulary

LOG_ZERO = -99
UNIT_COMMENT = "# copygec unit: "

_COUNT = re.compile(r"ngram\s+(\d{1,18})\s*=\s*(\d{1,18})")
# Only ASCII blanks part the fields: other tools' models may have U+3000 as a token.
_FIELD = re.compile(r"[^ \t]+")


class _Lines:
    """A cursor over the lines that aren't blank. `text` is empty at the end of the file."""

    def __init__(self, lines: Iterable[str], path: str | Path) -> None:
        self._lines, self.path, self.number = enumerate(lines, 1), path, 0
        self.advance()

    def advance(self) -> None:
        self.text = ""
        for number, line in self._lines:
            self.number, self.text = number, line.strip(" \t")
            if self.text:
                return

    def fault(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.path, line or self.number)

    def expect(self, heading: str) -> None:
        if self.text != heading:
            found = f"found {self.text[:40]!r}" if self.text else "the file ends"
            raise self.fault(f"expected {heading}, but {found}")
        self.advance()


def parse_arpa(text: Iterable[str], path: str | Path) -> Model:
    lines = _Lines(text, path)
    unit, sizes = _header(lines)
    vocabulary = Vocabulary()
    trie = Trie(0, [])
    probabilities, weights = [], []
    for n, size in enumerate(sizes, 1):
        lines.expect(f"\\{n}-grams:")
        tokens, values, numbers = _section(lines, n, vocabulary)
        if len(tokens) != size:
            raise lines.fault(f"the header promises {size} {n}-grams, but the section has {len(tokens)}")
        if n == 1:
            trie = Trie.of_tokens(len(vocabulary))
            for marker in START, END:
                if marker not in tokens:
                    raise lines.fault(f"the 1-grams lack {MARKERS[marker]}")
        nodes = _insert(trie, tokens, numbers, lines)
        table = np.tile([0.0, 1.0], (trie.size(n), 1))  # A model without <unk> gives it probability 0.
        table[nodes] = np.where(values > LOG_ZERO, 10**values, 0)
        probabilities.append(table[:, 0])
        weights.append(table[:, 1])
    lines.expect("\\end\\")
    if lines.text:
        raise lines.fault("there is text after \\end\\")
    unit = unit or ("char" if all(len(token) == 1 or token in MARKERS for token in vocabulary) else "word")
    return Model(unit, vocabulary, trie, Backoff(probabilities, weights))


def _header(lines: _Lines) -> tuple[str | None, list[int]]:
    """The unit, if we wrote the file, and the number of n-grams of each order."""
    unit = None
    while lines.text != "\\data\\":
        if not lines.text:
            cause = "is neither a copygec language model nor ARPA, which has a \\data\\ line"
            raise InputError(cause, lines.path)
        unit = next((each for each in UNITS if lines.text == UNIT_COMMENT + each), unit)
        lines.advance()
    lines.advance()
    sizes: list[int] = []
    while (match := _COUNT.fullmatch(lines.text)) or not sizes:
        if not match or int(match[1]) != len(sizes) + 1:
            raise lines.fault(f"expected ngram {len(sizes) + 1}=COUNT")
        sizes.append(int(match[2]))
        lines.advance()
    return unit, sizes


def _section(lines: _Lines, n: int, vocabulary: Vocabulary) -> tuple[Integers, Numbers, Integers]:
    """For each entry: its n tokens, the logarithms of its probability and weight, and its line."""
    tokens, values, numbers = array("q"), array("d"), array("q")
    known = vocabulary | RESERVED
    while lines.text and not lines.text.startswith("\\"):
        fields = _FIELD.findall(lines.text)
        if not n < len(fields) <= n + 2:
            raise lines.fault(f"expected a log probability, a {n}-gram and perhaps a back-off weight")
        try:
            probability, weight = float(fields[0]), float(fields[-1]) if len(fields) > n + 1 else 0.0
        except ValueError:
            raise lines.fault(f"expected a number on each side of the {n}-gram") from None
        if not (probability <= 0 and weight < -LOG_ZERO):  # NaN fails both comparisons.
            raise lines.fault("the log probability must be at most 0, and the back-off weight below 99")
        if n == 1 and fields[1] not in known:
            known[fields[1]] = vocabulary.add(fields[1])
        try:
            tokens.extend(map(known.__getitem__, fields[1 : n + 1]))
        except KeyError as error:
            raise lines.fault(f"{error} is not among the 1-grams") from None
        values.extend((probability, weight))
        numbers.append(lines.number)
        lines.advance()
    return np.asarray(tokens).reshape(-1, n), np.asarray(values).reshape(-1, 2), np.asarray(numbers)


def _insert(trie: Trie, tokens: Integers, numbers: Integers, lines: _Lines) -> Integers:
    """Give the trie its next order, and return each entry's node."""
    n = tokens.shape[1]
    histories = np.zeros(len(tokens), np.int64)
    for length in range(1, n):
        histories = trie.find(length, histories, tokens[:, length - 1])
    if len(orphans := numbers[histories == ABSENT]):
        raise lines.fault(f"this {n}-gram's history is not among the {n - 1}-grams", orphans[0])
    wanted = histories * trie.width + tokens[:, -1]
    keys, first, nodes = np.unique(wanted, return_index=True, return_inverse=True)
    if len(repeats := np.delete(numbers, first)):
        raise lines.fault(f"this {n}-gram is listed twice", repeats[0])
    if n == 1:
        return wanted
    trie.keys.append(keys)
    return nodes
