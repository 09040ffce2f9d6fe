"""The one exception that means "the input is at fault"."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike

_SYSTEM_CAUSES = {
    errno.EACCES: "没有权限，或者文件正被其他程序使用",
    errno.ENOENT: "找不到这个文件",
    errno.ENOSPC: "磁盘已满",
    errno.EROFS: "这个磁盘不能写入",
}


class Message(str):
    """An English message with its Chinese, for the pages that teachers and learners read."""

    zh: str

    def __new__(cls, en: str, zh: str = "") -> "Message":
        message = super().__new__(cls, en)
        message.zh = zh or en
        return message


def in_language(message: str, language: str) -> str:
    """A message in "zh" or "en". One that has no Chinese stays as it is."""
    return message.zh if language == "zh" and isinstance(message, Message) else str(message)


def joined(messages: Iterable[str]) -> Message:
    """Several messages as one, without the empty ones."""
    some = list(filter(None, messages))
    return Message("; ".join(some), "；".join(in_language(message, "zh") for message in some))


class InputError(ValueError):
    """A fault in a user's file or setting. Commands print it as one line, without a traceback.

    `cause` is the message without the file's name.
    """

    def __init__(self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}:{line}: "
        super().__init__(place + cause)
        self.path = path
        zh = in_language(cause, "zh")
        self.cause = (
            Message(cause, zh) if line is None else Message(f"line {line}: {cause}", f"第 {line} 行：{zh}")
        )

    @classmethod
    def of(cls, error: OSError, path: str | PathLike[str] | None = None) -> "InputError":
        cause = Message(error.strerror or str(error), _SYSTEM_CAUSES.get(error.errno or 0, ""))
        return cls(cause, path or error.filename)


@contextmanager
def as_one_line() -> Iterator[None]:
    """For code that fairseq's commands call: they show any other exception as a traceback."""
    try:
        yield
    except InputError as error:
        raise SystemExit(f"copygec: {error}") from None
