"""What the readers of every metric's files share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from copygec.text.files import read_lines
from copygec.text.table import Record, parse_pairs


class TextFile(NamedTuple):
    """A file's lines, kept because a pipe can't be read again for the next system."""

    path: str
    lines: list[str]

    @classmethod
    def read(cls, path: str, encoding: str | None) -> "TextFile":
        return cls(path, list(read_lines(path, encoding)))

    def pairs(self) -> list[Record]:
        records = list(parse_pairs(self.lines, self.path))
        if not records:
            raise InputError("holds no sentences", self.path)
        return records


@contextmanager
def blame(path: str | Path, line: int | None = None) -> Iterator[None]:
    """Give a fault that was found in memory the place that it came from."""
    try:
        yield
    except ValueError as error:
        raise InputError(str(error), path, line) from None


def one_line_each(
    lines: Sequence[str], sentences: int, hypothesis_path: str | Path, reference_path: str | Path
) -> list[str]:
    """A blank line is an empty hypothesis, unless the file has exactly enough lines without the blanks."""
    filled = [line for line in lines if line.strip()]
    if len(filled) == sentences:
        return filled
    if len(lines) >= sentences and not "".join(lines[sentences:]).strip():
        return list(lines[:sentences])
    raise unequal(len(lines), "line", sentences, hypothesis_path, reference_path)


def unequal(
    found: int, unit: str, sentences: int, hypothesis_path: str | Path, reference_path: str | Path
) -> InputError:
    return InputError(
        f"{hypothesis_path} has {found} {unit}{'s' * (found != 1)}, "
        f"but {reference_path} has {sentences} sentence{'s' * (sentences != 1)}"
    )
