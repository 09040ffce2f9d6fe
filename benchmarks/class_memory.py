"""Compare the peak memory and the time of marking 200 essays with those of marking 20.

python benchmarks/class_memory.py [--model NAME_OR_PATH]

Each essay is four of the sample essays' paragraphs. Half are text files and half are Word files.
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

import click
import docx

_SAMPLE = Path(__file__).resolve().parents[1] / "scripts" / "sample" / "essays"


def _write_class(folder: Path, size: int) -> None:
    paragraphs = [
        line for file in sorted(_SAMPLE.iterdir()) for line in file.read_text("utf-8").splitlines()[1:]
    ]
    folder.mkdir()
    for number in range(size):
        chosen = Random(number).sample(paragraphs, 4)
        if number % 2:
            (folder / f"{number}.txt").write_text("\n".join(chosen), "utf-8")
        else:
            document = docx.Document()
            for paragraph in chosen:
                document.add_paragraph(paragraph)
            document.save(str(folder / f"{number}.docx"))


def _mark(size: int, model: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        _write_class(essays := Path(scratch, "essays"), size)
        options = ["--output-dir", f"{scratch}/marked", "--format", "docx", "--model", model]
        command = [sys.executable, "-m", "copygec", "correct", str(essays), *options]
        _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    if status:
        raise click.ClickException("the command failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    click.echo(f"{size} essays: {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {peak:.0f} MB at the peak")
    return peak


@click.command(help=__doc__)
@click.option("--model", default="small", show_default=True)
def main(model: str) -> None:
    few, many = _mark(20, model), _mark(200, model)
    click.echo(f"Ten times the essays take {many / few:.2f} times the memory.")


if __name__ == "__main__":
    main()
