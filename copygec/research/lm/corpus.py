"""Text into sentences of tokens."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from copygec.errors import InputError
from copygec.research.lm.vocabulary import RESERVED
from copygec.text.files import STDIN, read_lines

_CHINESE = re.compile(r"[\u3400-\u9fff\U00020000-\U000323af]")
# Raw text often has spaces around Latin words, so those are no sign of segmentation.
_WORD_GAP = re.compile(r"[^\s!-~]\s+[^\s!-~]")


class Corpus:
    """A sentence on each line that isn't blank. `segment` says whether jieba cuts the words."""

    def __init__(
        self, lines: Sequence[str], unit: str, segment: bool | None = None, path: str | Path | None = None
    ) -> None:
        self._lines, self._unit, self._path = lines, unit, path
        self.segment = unit == "word" and (_is_raw(lines) if segment is None else segment)

    @classmethod
    def read(cls, path: str | Path, unit: str, segment: bool | None, encoding: str | None) -> "Corpus":
        lines = list(read_lines(path, encoding))
        name = "standard input" if path == STDIN else path
        if not any(map(str.strip, lines)):
            raise InputError("holds no sentences", name)
        for number, line in enumerate(lines, 1):
            if "\0" in line:
                cause = "holds a NUL character; if this is UTF-16 text, name its encoding with --encoding"
                raise InputError(cause, name, number)
        return cls(lines, unit, segment, name)

    def __iter__(self) -> Iterator[Sequence[str]]:
        for number, line in enumerate(self._lines, 1):
            words = line.split()
            if not words:
                continue
            if self._unit == "char":
                yield "".join(words)
            elif self.segment:
                from copygec.text.words import cut  # jieba is slow to import.

                yield [piece for word in words for piece in cut(word)]
            elif marker := next(filter(RESERVED.__contains__, words), None):
                cause = f"{marker} is reserved: the model adds its own markers, so remove or rename it"
                raise InputError(cause, self._path, number)
            else:
                yield words


def _is_raw(lines: Sequence[str]) -> bool:
    chinese = list(filter(_CHINESE.search, lines))
    return 2 * sum(1 for _ in filter(_WORD_GAP.search, chinese)) < len(chinese)
