"""Load `copygec serve` with 32 clients for a minute, and count replies that are lost or crossed.

    python benchmarks/server_load.py SENTENCES [--seconds N] [options of copygec serve]

It starts its own server on a free loopback port. Each text is first checked alone. Under load, every
request indents its text by a width that no other request in flight has, so any other's reply has wrong
offsets. It exits 1 if a reply is missing or differs. Last, a sentence is sent while one long line is being
checked. The server's memory of sentences is turned off, or the model would have nothing to do.
"""

import http.client
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlencode

import click
import psutil

from copygec.server.limits import MOST_CHARACTERS

_CLIENTS = 32
_TEXTS = 200
_MEMORY_SAMPLES = 6
_SERVE = """
from copygec.cli.main import main
from copygec.correction.memo import Memo

Memo.__call__ = lambda memo, items: memo._work(items)
main()
"""

Matches = list[tuple[int, int, str]]


class _Client:
    def __init__(self, port: int, timeout: int = 60) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)

    def check(self, text: str, indent: int = 0) -> Matches | str:
        """The matches, counted from the end of the indent, or else what went wrong."""
        form = urlencode({"language": "zh-CN", "text": " " * indent + text})
        try:
            self._connection.request("POST", "/v2/check", form)
            response = self._connection.getresponse()
            body = response.read()
        except (OSError, http.client.HTTPException):
            self._connection.close()
            return "lost"
        if response.status != 200:
            return f"status {response.status}"
        matches = json.loads(body)["matches"]
        return [(m["offset"] - indent, m["length"], m["replacements"][0]["value"]) for m in matches]


def _alone(port: int, lines: list[str]) -> dict[str, Matches]:
    """Only texts with matches are of use, since all empty replies look alike."""
    client = _Client(port)
    expected = {line: found for line in lines if isinstance(found := client.check(line), list) and found}
    if not expected:
        raise click.ClickException("the model changes none of these sentences; lower --threshold")
    started = time.monotonic()
    for line in expected:
        client.check(line)
    print(f"1 client: {len(expected) / (time.monotonic() - started):.0f} requests a second")
    return expected


def _repeat(port: int, number: int, expected: dict[str, Matches], end: float) -> list[tuple[str, float]]:
    client, rng, texts = _Client(port), random.Random(number), list(expected)
    outcomes: list[tuple[str, float]] = []
    while (started := time.monotonic()) < end:
        text = rng.choice(texts)
        found = client.check(text, indent=number + _CLIENTS * (len(outcomes) % 2))
        outcome = found if isinstance(found, str) else "right" if found == expected[text] else "different"
        outcomes.append((outcome, time.monotonic() - started))
    return outcomes


def _load(port: int, server: psutil.Process, expected: dict[str, Matches], seconds: int) -> bool:
    started = time.monotonic()
    megabytes = [server.memory_info().rss // 10**6]
    with ThreadPoolExecutor(_CLIENTS) as pool:
        clients = [pool.submit(_repeat, port, n, expected, started + seconds) for n in range(_CLIENTS)]
        for _ in range(_MEMORY_SAMPLES):
            time.sleep(seconds / _MEMORY_SAMPLES)
            megabytes.append(server.memory_info().rss // 10**6)
    outcomes, waits = zip(*(outcome for client in clients for outcome in client.result()), strict=True)
    percentiles = quantiles(waits, n=100)
    print(f"{_CLIENTS} clients: {len(waits) / (time.monotonic() - started):.0f} requests a second")
    print(f"replies to {len(waits)} requests, of {len(expected)} texts: {dict(Counter(outcomes))}")
    print(f"wait: median {percentiles[49]:.2f} s, 99th percentile {percentiles[98]:.2f} s")
    print(f"resident MB, every {seconds / _MEMORY_SAMPLES:.0f} s from the start: {megabytes}")
    return set(outcomes) == {"right"}


def _beside_a_long_line(port: int, lines: list[str]) -> None:
    client, waits = _Client(port), []
    line = "".join(lines)[:20_000]
    with ThreadPoolExecutor(1) as pool:
        began = time.monotonic()
        long = pool.submit(_Client(port, timeout=600).check, line)
        while not long.done():
            started = time.monotonic()
            client.check(lines[0])
            waits.append(time.monotonic() - started)
    outcome = found if isinstance(found := long.result(), str) else f"{len(found)} matches"
    print(f"a line of {len(line):,} characters: {outcome} in {time.monotonic() - began:.1f} s")
    print(f"{len(waits)} sentences sent meanwhile: the longest wait was {max(waits):.2f} s")


@click.command(context_settings={"ignore_unknown_options": True}, help=__doc__)
@click.argument("sentences", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--seconds", type=click.IntRange(1, 600), default=60)
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def main(sentences: Path, seconds: int, options: tuple[str, ...]) -> None:
    command = [sys.executable, "-c", _SERVE, "serve", *options, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = _port(server)
            lines = sentences.read_text("utf-8").splitlines()
            expected = _alone(port, lines[:_TEXTS])
            all_right = _load(port, psutil.Process(server.pid), expected, seconds)
            _beside_a_long_line(port, lines)
            started = time.monotonic()
            refusal = _Client(port).check("好" * (MOST_CHARACTERS + 1))
            print(f"one character past the limit: {refusal} in {time.monotonic() - started:.2f} s")
        finally:
            server.terminate()
    sys.exit(0 if all_right else 1)


def _port(server: subprocess.Popen[str]) -> int:
    for line in server.stderr or ():
        if found := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
            return int(found[1])
        sys.stderr.write(line)
    raise click.ClickException("the server did not start")


if __name__ == "__main__":
    main()
