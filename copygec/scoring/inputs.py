"""Reading a system's output beside its reference, and refusing pairs of files that don't belong together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from copygec.errors import InputError
from copygec.scoring.m2 import Sentence, looks_like_m2, parse_m2
from copygec.text.files import read_lines


def read_for_maxmatch(
    hypothesis_path: str | Path, gold_path: str | Path, encoding: str | None = None
) -> tuple[list[str], list[Sentence]]:
    lines = list(read_lines(hypothesis_path, encoding))
    gold_lines = list(read_lines(gold_path, encoding))
    if looks_like_m2(lines):
        if not looks_like_m2(gold_lines):
            raise swapped(hypothesis_path, gold_path)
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


def swapped(hypothesis_path: str | Path, reference_path: str | Path) -> InputError:
    return InputError(
        f"the arguments are swapped: {hypothesis_path} looks like the reference, "
        f"which goes after the system's output, {reference_path}"
    )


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
