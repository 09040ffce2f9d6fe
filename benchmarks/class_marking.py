"""Time the marking of forty essays of 400 characters, and the run that reads their reviews.

python benchmarks/class_marking.py [--model NAME_OR_PATH] [--essays 40] [--memory]

Half the essays are text files and half are Word files. They are made of the faulty sentences of
textbook.tsv and the sample essays, joined in twos so that none recurs and the corrector's memory of
sentences is no help. --memory instead compares the peak memory of ten times the essays.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import click
import docx

from copygec.text.sentences import split_sentences
from copygec.text.table import read_pairs

_ROOT = Path(__file__).resolve().parents[1]
_CHARACTERS, _PARAGRAPH = 400, 100


def _clauses() -> list[str]:
    sample = "".join(file.read_text("utf-8") for file in sorted((_ROOT / "scripts/sample/essays").iterdir()))
    textbook = [record.source for record in read_pairs(_ROOT / "benchmarks" / "textbook.tsv")]
    return [each[:-1] for each in [*textbook, *split_sentences(sample, 60)] if each.endswith("。")]


def _write_class(folder: Path, size: int) -> None:
    random, clauses = Random(0), _clauses()
    folder.mkdir()
    for number in range(size):
        paragraphs = [""]
        while sum(map(len, paragraphs)) < _CHARACTERS:
            if len(paragraphs[-1]) > _PARAGRAPH:
                paragraphs.append("")
            paragraphs[-1] += "，".join(random.sample(clauses, 2)) + "。"
        if number % 2:
            (folder / f"{number}.txt").write_text("\n".join(paragraphs), "utf-8")
        else:
            document = docx.Document()
            for paragraph in paragraphs:
                document.add_paragraph(paragraph)
            document.save(str(folder / f"{number}.docx"))


def _review(folder: Path) -> None:
    for copy in folder.glob("*.docx"):
        document = docx.Document(str(copy))
        document.add_paragraph("写得很好！")
        document.save(str(copy))


def _mark(label: str, folder: Path, model: str) -> tuple[float, float]:
    """The seconds, with the model's loading, and the peak memory in MB."""
    options = ["--output-dir", str(folder / "marked"), "--format", "docx", "--model", model]
    command = [sys.executable, "-m", "copygec", "correct", str(folder / "essays"), *options]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    if status:
        raise click.ClickException("the command failed")
    seconds, peak = (
        time.perf_counter() - start,
        usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6,
    )
    click.echo(f"{label}: {seconds:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {peak:.0f} MB")
    return seconds, peak


def _first_run(folder: Path, size: int, model: str) -> tuple[float, float]:
    _write_class(folder / "essays", size)
    return _mark(f"Marking {size} essays", folder, model)


@click.command(help=__doc__)
@click.option("--model", default="base", show_default=True)
@click.option("--essays", default=40, show_default=True)
@click.option("--memory", is_flag=True)
def main(model: str, essays: int, memory: bool) -> None:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        seconds, peak = _first_run(Path(one), essays, model)
        if memory:
            _, larger = _first_run(Path(other), 10 * essays, model)
            click.echo(f"Ten times the essays take {larger / peak:.2f} times the memory.")
        else:
            _review(Path(one, "marked"))
            again, _ = _mark("Reading their reviews", Path(one), model)
            click.echo(f"The second run takes {again / seconds:.2f} times as long as the first.")


if __name__ == "__main__":
    main()
