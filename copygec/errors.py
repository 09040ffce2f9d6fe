"""The one exception that means "the input is at fault"."""

from os import PathLike


class InputError(ValueError):
    """A fault in a user's file or setting. Commands print it as one line, without a traceback."""

    def __init__(self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}:{line}: "
        super().__init__(place + cause)
