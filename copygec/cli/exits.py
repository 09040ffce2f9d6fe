"""How a command ends. Status 1 means that there are edits, so nothing else may end with it."""

import io
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import click

from copygec.errors import InputError


class _Stopped(SystemExit):
    """A signal asked the process to end."""


@contextmanager
def clean_ending() -> Iterator[None]:
    """Turn whatever stops a command into one line and a status, after its temporary files have gone."""
    _write_whole()
    try:
        with _unwinding_on_signals():
            try:
                yield
            finally:
                sys.stdout.flush()
    except (click.ClickException, click.exceptions.Exit):
        raise
    except (KeyboardInterrupt, click.Abort):
        _exit(130)
    except BrokenPipeError:
        _exit(141)
    except InputError as error:
        _exit(2, str(error))
    except OSError as error:
        _exit(2, str(InputError.of(error)))
    except MemoryError:
        _exit(2, "out of memory")
    except Exception as error:
        if os.environ.get("COPYGEC_TRACEBACK"):
            traceback.print_exc()
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(place.filename).name}:{place.lineno}"
        _exit(2, f"unexpected {error!r} at {where}; set COPYGEC_TRACEBACK=1 to see how it arose")


def _exit(status: int, message: str = "") -> NoReturn:
    with suppress(OSError):
        if message:
            click.echo(f"copygec: {message}", err=True)
    try:
        sys.stdout.flush()
    except OSError:  # Python would try once more as it exits, and change the status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def _write_whole() -> None:
    """Under PYTHONUNBUFFERED, a write that a full disk cuts short raises nothing. A buffer tries again."""
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        sys.stdout = open(  # noqa: SIM115
            sys.stdout.fileno(), "w", 1, sys.stdout.encoding, sys.stdout.errors, closefd=False
        )


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    owner = os.getpid()

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        if os.getpid() != owner:  # A forked worker has no files of its own to remove.
            signal.raise_signal(number)
        raise _Stopped(number)

    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in endings if is_main and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, stop)
    try:
        yield
    except _Stopped as stopped:
        signal.raise_signal(stopped.args[0])  # So that the parent sees what ended it.
        raise
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
