"""Reading a system's output beside its reference, and refusing pairs of files that don't belong together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from copygec.scoring.m2 import Sentence, looks_like_m2, parse_m2
from copygec.text.files import read_lines


class TextFile(NamedTuple):
    """A file's lines, kept because a pipe can't be read again for the next system."""

    path: str
    lines: list[str]

    @classmethod
    def read(cls, path: str, encoding: str | None) -> "TextFile":
        return cls(path, list(read_lines(path, encoding)))


def maxmatch_inputs(hypothesis: TextFile, reference: TextFile) -> tuple[list[str], list[Sentence]]:
    (hypothesis_path, lines), (gold_path, gold_lines) = hypothesis, reference
    if looks_like_m2(lines):
        if not looks_like_m2(gold_lines):
            raise InputError(
                f"the arguments are swapped: the M2 file {hypothesis_path} goes after {gold_path}"
            )
        raise InputError("is M2, not one sentence a line; `copygec m2 apply` gives its text", hypothesis_path)
    gold = parse_m2(gold_lines, gold_path)
    return one_line_each(lines, len(gold), hypothesis_path, gold_path), gold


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
