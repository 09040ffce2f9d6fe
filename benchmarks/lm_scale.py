"""Time a character 5-gram with Kneser–Ney smoothing, and measure its memory.

python benchmarks/lm_scale.py CORPUS... [--arpa]
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import click


def _measure(label: str, *arguments: str) -> None:
    start = time.perf_counter()
    process = os.posix_spawn(sys.executable, [sys.executable, "-m", "copygec", "lm", *arguments], os.environ)
    _, status, usage = os.wait4(process, 0)
    if status:
        raise click.ClickException(f"{label} failed")
    elapsed, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    click.echo(f"{label}: {elapsed:.1f} s elapsed, {cpu:.1f} s of CPU, {peak / 1e6:.0f} MB at the peak")


@click.command(help=__doc__)
@click.argument("corpora", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@click.option("--arpa", is_flag=True, help="Write and read ARPA, instead of copygec's own format.")
def main(corpora: tuple[str, ...], arpa: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "model.arpa" if arpa else "model.lm")
        _measure("train and save", "train", *corpora, "--order", "5", "--unit", "char", "-o", str(model))
        click.echo(f"file: {model.stat().st_size / 1e6:.0f} MB")
        _measure("load and score a sentence", "prob", str(model), "我很高兴。")


if __name__ == "__main__":
    main()
