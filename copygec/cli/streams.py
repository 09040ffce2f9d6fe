"""A command's input and output as streams."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Queue
from threading import Thread
from typing import BinaryIO, TypeVar

from copygec.text.files import STDIN, atomic_path

T = TypeVar("T")

_MOST_WAITING = 1000


def as_they_come(lines: Iterable[str]) -> Iterator[list[str]]:
    """Batches of the lines that have arrived: full ones from a file, and a typed line at once."""
    waiting: Queue[str | BaseException | None] = Queue(_MOST_WAITING)

    def read() -> None:
        try:
            for line in lines:
                waiting.put(line)
            waiting.put(None)
        except BaseException as error:
            waiting.put(error)

    Thread(target=read, daemon=True).start()
    while True:
        batch = []
        item = waiting.get()
        while isinstance(item, str):
            batch.append(item)
            if waiting.empty() or len(batch) == _MOST_WAITING:
                break
            item = waiting.get()
        yield batch
        if isinstance(item, BaseException):
            raise item
        if item is None:
            return


@contextmanager
def open_output(path: str | Path | None, read: bytes | None = None) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears whole or not at all. Binary, to keep line ends."""
    if path in (None, STDIN):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with atomic_path(str(path), read) as temporary, temporary.open("wb") as file:
            yield file


def with_progress(items: Iterable[T], shown: bool) -> Iterator[T]:
    """Count lines on standard error."""
    if not shown:
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), "{task.completed} lines", TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("", total=None)
        for item in items:
            yield item
            progress.advance(task)
