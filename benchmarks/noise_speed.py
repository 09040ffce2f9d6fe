"""Characters of noise for each second of CPU time, with the flags of each recipe's first stage.

    python benchmarks/noise_speed.py PREPARED_DATA OTHER_CHECKOUT

Both checkouts run `copygec noise` at the same time, so that they meet the same load. The clock starts
once their caches are warm.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from shutil import copy
from tempfile import TemporaryDirectory

import psutil

from copygec.text.files import read_lines
from copygec.training.flags import settings
from copygec.training.recipe import read_recipe

ROOT = Path(__file__).resolve().parents[1]
SENTENCES = {"base": 20_000, "small": 20_000, "paper": 80_000}


def speed(data: str, recipe: str, checkout: Path) -> float:
    first = settings(read_recipe(recipe).stages[0].flags)
    flags = [
        f"--{name.replace('_', '-')}={rate}" for name, rate in first.items() if name.startswith("noise_")
    ]
    command = [sys.executable, "-m", "copygec", "noise", data, *flags]
    with psutil.Popen(command, cwd=checkout, stdout=subprocess.PIPE, encoding="utf-8") as process:
        list(islice(process.stdout, SENTENCES[recipe] // 2))
        start = process.cpu_times().user
        characters = sum(len(line.split("\t")[1]) - 1 for line in islice(process.stdout, SENTENCES[recipe]))
        seconds = process.cpu_times().user - start
        process.kill()
    return characters / seconds


def main(data: Path, other: Path) -> None:
    clean = list(read_lines(data / "clean.txt"))
    Random(0).shuffle(clean)
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        for name in "dict.txt", "train.tsv":
            copy(data / name, folder)
        for recipe, count in SENTENCES.items():
            Path(folder, "clean.txt").write_text("\n".join(islice(cycle(clean), 2 * count)), "utf-8")
            ours, theirs = pool.map(partial(speed, folder, recipe), [ROOT, other])
            print(
                f"{recipe}: {ours:,.0f} against {theirs:,.0f}, {ours / theirs:.2f} times as fast", flush=True
            )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
