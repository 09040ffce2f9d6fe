"""The one exception that means "the input is at fault"."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class InputError(ValueError):
    """A fault in a user's file or setting. Commands print it as one line, without a traceback."""

    def __init__(self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}:{line}: "
        super().__init__(place + cause)


@contextmanager
def as_one_line() -> Iterator[None]:
    """For code that fairseq's commands call: they show any other exception as a traceback."""
    try:
        yield
    except InputError as error:
        raise SystemExit(f"copygec: {error}") from None
