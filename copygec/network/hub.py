"""A model's files from the Hugging Face hub, or a mirror of it, without a long wait where it is blocked."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from huggingface_hub import constants

_PATIENCE = 20.0  # Seconds in which nothing arrives.
_MOST_RESTARTS = 2  # The client would begin again for ever, where a mirror stalls and can't resume.
_ABANDONED = 3600.0  # The age in seconds of a partial file that no download is writing.
_MISSING = {"EntryNotFoundError", "RemoteEntryNotFoundError"}
# The hub's client retries for minutes and can't be interrupted, so it runs in a process that can be ended.
# It writes whole chunks, and one of its own 10 MiB looks like a stall on a slow link. It removes its partial
# file when it exits, but not when it is killed.
_DOWNLOAD = """
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
from huggingface_hub import constants, hf_hub_download
constants.DOWNLOAD_CHUNK_SIZE = 16 * 1024
try:
    hf_hub_download(sys.argv[1], sys.argv[2], revision=sys.argv[3], cache_dir=sys.argv[4])
except Exception as error:
    print(type(error).__name__)
"""


class HubError(Exception):
    """The message says why a file didn't come."""


class NotOnHubError(HubError):
    pass


def cached(name: str, file: str, revision: str | None) -> Path | None:
    """A file that is already on disk. Without a `revision`, any will do, and that of `main` comes first."""
    repository = _repository(name)
    main = repository / "refs" / "main"
    wanted = [revision] if revision else [main.read_text().strip(), "*"] if main.is_file() else ["*"]
    paths = (path for pattern in wanted for path in sorted(repository.glob(f"snapshots/{pattern}/{file}")))
    return next((path for path in paths if path.is_file()), None)


def fetch(name: str, file: str, revision: str | None, is_large: bool = False) -> Path:
    """Download a file into the hub's cache. A large one may pause for HF_HUB_DOWNLOAD_TIMEOUT."""
    patience = max(_PATIENCE, constants.HF_HUB_DOWNLOAD_TIMEOUT) if is_large else _PATIENCE
    # Plain HTTP, since Xet writes in bursts that would look like stalls, and mirrors don't carry it.
    environment = os.environ | {"HF_HUB_DISABLE_XET": "1", "HF_HUB_VERBOSITY": "error"}
    command = [sys.executable, "-P", "-c", _DOWNLOAD, name, file, revision or "main", constants.HF_HUB_CACHE]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    _remove_abandoned(_repository(name))
    with subprocess.Popen(command, env=environment, text=True, **pipes) as client:  # type: ignore[call-overload]
        try:
            failure = _watch(client, _repository(name), patience, f"{name}/{file}")
        finally:
            client.terminate()
            with suppress(subprocess.TimeoutExpired):
                client.wait(5)
            client.kill()
    if path := cached(name, file, revision):
        return path
    raise (NotOnHubError if failure in _MISSING else HubError)(failure or "the download failed")


def _watch(client: "subprocess.Popen[str]", folder: Path, patience: float, label: str) -> str:
    """Wait for as long as the folder grows, and return what went wrong, if anything."""
    size = first_size = _size(folder)
    last_growth = last_report = time.monotonic()
    interval, restarts = 2.0, 0
    while time.monotonic() - last_growth < patience:
        with suppress(subprocess.TimeoutExpired):
            return client.communicate(timeout=0.5)[0].strip()
        before, size = size, _size(folder)
        restarts += size < before
        if restarts > _MOST_RESTARTS:
            return f"{constants.ENDPOINT} broke off {restarts} times, and can't resume"
        if size != before:
            last_growth = time.monotonic()
            # The client draws a bar, but only on a terminal.
            if last_growth - last_report > interval and sys.stderr and not sys.stderr.isatty():
                print(
                    f"copygec: fetching {label}: {(size - first_size) / 1e6:.1f} MB so far", file=sys.stderr
                )
                last_report, interval = last_growth, min(2 * interval, 60)
    return f"{constants.ENDPOINT} sent nothing for {patience:.0f} s"


def _remove_abandoned(folder: Path) -> None:
    """A partial file with a random part in its name is never resumed."""
    for path in folder.glob("blobs/*.*.incomplete"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED:
                path.unlink()


def _size(folder: Path) -> int:
    total = 0
    for path in folder.glob("blobs/*"):
        with suppress(FileNotFoundError):  # A file is renamed once it is whole.
            total += path.stat().st_size
    return total


def _repository(name: str) -> Path:
    return Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
