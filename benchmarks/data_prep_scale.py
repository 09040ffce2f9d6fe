"""Time `python -m data_prep` on as many synthetic pairs as the full Lang-8 set has, and measure its memory.

    python benchmarks/data_prep_scale.py [--pairs N] [--corpora DIR]

Every source is distinct and nearly every pair is kept, which is the worst case for memory.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

import click

_CHARACTERS = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(_CHARACTERS) + 1)))


def _record(rng: random.Random) -> str:
    """8 to 40 characters with one to three edits. One record in ten has two sentences."""
    source = rng.choices(_CHARACTERS, cum_weights=_ZIPF, k=rng.randint(8, 40))
    if len(source) > 16 and rng.random() < 0.14:
        source[len(source) // 2] = "。"
    target = source.copy()
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(target))
        target[start : start + rng.randint(0, 1)] = rng.choices(_CHARACTERS, k=rng.randint(0, 2))
    return f"1\t1\t{''.join(source)}。\t{''.join(target)}。\n"


@click.command(help=__doc__)
@click.option("--pairs", default=1_200_000, show_default=True)
@click.option("--corpora", type=click.Path(exists=True, resolve_path=True), help="Add the public corpora.")
def main(pairs: int, corpora: str | None) -> None:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "data.train")
        with corpus.open("w", encoding="utf-8") as file:
            file.writelines(_record(rng) for _ in range(pairs))
        command = [sys.executable, "-m", "data_prep", f"{folder}/out", "--train", f"nlpcc:{corpus}"]
        command += ["--corpora", corpora] if corpora else []
        start = time.perf_counter()
        subprocess.run(command, cwd=Path(__file__).resolve().parents[1], check=True)
        elapsed = time.perf_counter() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cpu = usage.ru_utime + usage.ru_stime
    print(f"\n{pairs:,} pairs: {elapsed:.0f} s elapsed, {cpu:.0f} s of CPU, {peak / 1e6:.0f} MB at the peak")


if __name__ == "__main__":
    main()
