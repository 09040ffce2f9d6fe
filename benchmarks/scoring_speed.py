"""CPU time and memory of the scorers, each as a whole process.

    python benchmarks/scoring_speed.py GOLD.m2 SEGMENTED_OUTPUT [--raw OUTPUT] [--chars HYP REF]

The loops, the long line and the larger test sets are made from the first two files.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from copygec.scoring import format_m2, read_m2
from copygec.text.files import read_lines

M2SCORE = ["-m", "copygec.m2score"]


def measure(arguments: Sequence[str], runs: int) -> tuple[float, float]:
    """The median CPU seconds, and the peak memory in MB."""
    seconds, memory = [], 0.0
    for _ in range(runs):
        process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"failed: {' '.join(arguments)}")
        seconds.append(usage.ru_utime + usage.ru_stime)
        memory = max(memory, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
    return statistics.median(seconds), memory


def cases(args: argparse.Namespace, folder: Path) -> Iterator[tuple[str, list[str]]]:
    def scratch(hypothesis: str, gold: str, copies: int = 1) -> list[str]:
        (folder / "output").write_text(hypothesis * copies, "utf-8")
        (folder / "gold").write_text(gold * copies, "utf-8")
        return [*M2SCORE, str(folder / "output"), str(folder / "gold")]

    sentences = read_m2(args.gold)
    yield f"MaxMatch, {len(sentences)} sentences", [*M2SCORE, args.output, args.gold]
    lines = "".join(line + "\n" for line in read_lines(args.output))
    for copies in (4, 16):
        yield f"The same {copies} times", scratch(lines, "".join(map(format_m2, sentences)), copies)
    # The worst kind of loop never gets back to the source, so all the rest of it could align anywhere.
    for name, sentence in ("first", sentences[0]), ("longest", max(sentences, key=lambda s: len(s.tokens))):
        looping = " ".join(sentence.tokens[:9] + sentence.tokens[9:16] * 100)
        title = f"The {name} sentence ({len(sentence.tokens)} words), looping 100 times"
        yield title, scratch(looping + "\n", format_m2(sentence))
    if args.raw:
        yield "MaxMatch with --raw", [*M2SCORE, "--raw", args.raw, args.gold]
    if args.chars:
        yield "Characters", ["-m", "copygec", "score", "--metric", "chars", *args.chars]
    line = "".join(token for sentence in sentences for token in sentence.tokens)[:6000]
    edited = "".join("错" if i % 100 == 50 else character for i, character in enumerate(line))
    files = scratch(edited + "\n", f"{line}\t{edited}\n")[-2:]
    yield (
        "Characters, one line of 6,000 with 60 edits",
        ["-m", "copygec", "score", "--metric", "chars", *files],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gold")
    parser.add_argument("output")
    parser.add_argument("--raw", metavar="OUTPUT", help="unsegmented output for the same gold")
    parser.add_argument("--chars", nargs=2, metavar=("HYP", "REF"))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for title, arguments in cases(args, Path(folder)):
            seconds, memory = measure(arguments, args.runs)
            print(f"{title:<55} {seconds:6.2f} s {memory:6.0f} MB", flush=True)


if __name__ == "__main__":
    main()
