"""`copygec m2`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from copygec.cli.streams import open_output
from copygec.errors import InputError

if TYPE_CHECKING:
    from copygec.scoring.annotation import Unit
    from copygec.text.table import Record


@click.group("m2")
def command() -> None:
    """Make M2 files from parallel text, and text from M2 files."""


@command.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--unit",
    type=click.Choice(["char", "word", "token"]),
    default="char",
    show_default=True,
    help="Characters, jieba's words, or tokens that spaces already separate.",
)
@click.option("--as-scored", is_flag=True, help="Write exactly the edits that `score --metric chars` counts.")
@click.option("--encoding", help="Of the files.  [default: detected]")
def make(files: Sequence[str], unit: "Unit", as_scored: bool, encoding: str | None) -> None:
    """Print M2 for parallel text.

    Give a file of sources and a file of corrections for each annotator, one sentence a line. Or give
    one file whose lines hold an optional id, a source and its corrections, split by tabs.
    """
    from copygec.scoring import annotate, format_m2
    from copygec.scoring.annotation import without_blank_targets
    from copygec.scoring.cherrant.metric import annotate_as_scored, is_traditional
    from copygec.scoring.inputs import blame

    if as_scored and unit != "char":
        raise InputError(f"--as-scored is by character, so it can't go with --unit {unit}")
    records = _records(files, encoding, unit)
    traditional = as_scored and is_traditional([record.source for record in records])
    cut = partial(annotate_as_scored, traditional=traditional) if as_scored else partial(annotate, unit=unit)
    corrections = " or ".join(files[1:] or files)
    blocks, deleted = [], []
    for line, source, targets in records:
        with blame(corrections, line):
            sentence = cut(source, [text if text.strip() else "" for text in targets])
            if len(targets) > 1:
                sentence = without_blank_targets(sentence, targets)
            elif source.strip() and not targets[0].strip():  # As a system's empty output does.
                deleted.append(line)
            blocks.append(format_m2(sentence))
    if deleted:
        note = f"a sentence's only correction is blank, and so deletes it ({len(deleted)} in all)"
        click.echo(f"copygec: note: {corrections}:{deleted[0]}: {note}", err=True)
    _print(blocks)


def _records(files: Sequence[str], encoding: str | None, unit: "Unit") -> "list[Record]":
    from copygec.scoring.inputs import TextFile
    from copygec.scoring.outputs import check_not_json, plain_output
    from copygec.text.table import Record

    first, *others = (TextFile.read(path, encoding) for path in files)
    check_not_json(first)
    if not others:
        return first.pairs()
    sources = first.lines
    while len(sources) > min(len(other.lines) for other in others) and not sources[-1].strip():
        sources.pop()
    if not sources:
        raise InputError("holds no sentences", first.path)
    columns = [plain_output(other, sources, first.path, segmented=unit == "token") for other in others]
    rows = enumerate(zip(sources, *columns, strict=True), 1)
    return [Record(number, source, tuple(targets)) for number, (source, *targets) in rows]


@command.command()
@click.argument("file")
@click.option("--annotator", type=int, metavar="ID", help="Whose edits to apply.  [default: the lowest id]")
@click.option("--source", is_flag=True, help="Apply no edits.")
@click.option("--tokens", is_flag=True, help="Keep a space between tokens.")
@click.option("--encoding", help="Of the file.  [default: detected]")
def apply(file: str, annotator: int | None, source: bool, tokens: bool, encoding: str | None) -> None:
    """Print each sentence of an M2 file with one annotator's edits applied."""
    from copygec.scoring.annotation import corrected_text, source_text
    from copygec.scoring.inputs import blame
    from copygec.scoring.m2 import read_m2

    if source and annotator is not None:
        raise InputError("--source applies no edits, so it can't go with --annotator")
    sentences = read_m2(file, encoding)
    known = sorted({who for sentence in sentences for who in sentence.annotators})
    annotator = known[0] if annotator is None else annotator
    if annotator not in known:
        raise InputError(f"has no annotator {annotator}, only {', '.join(map(str, known))}", file)
    lines = []
    for each in sentences:
        with blame(file, each.line):
            lines.append(
                source_text(each, tokens=tokens) if source else corrected_text(each, annotator, tokens=tokens)
            )
    _print([line + "\n" for line in lines])


def _print(parts: Sequence[str]) -> None:
    with open_output(None) as output:
        output.write("".join(parts).encode())
