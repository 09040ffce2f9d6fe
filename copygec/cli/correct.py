"""`copygec correct`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from copygec.cli.job import Job
from copygec.cli.model_options import load_corrector, model_options
from copygec.cli.streams import as_they_come, open_output, with_progress
from copygec.cli.word_copy import write_word_copies
from copygec.documents.correcting import Line, corrected_lines
from copygec.documents.document import Reading
from copygec.documents.formats import is_text
from copygec.documents.plain import PlainText
from copygec.output.formats import FORM_BY_SUFFIX, FORMS, render
from copygec.text.files import STDIN, TextFile, atomic_path, read_lines

if TYPE_CHECKING:
    from copygec.correction.corrector import Script


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(exists=True, allow_dash=True))
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False), help="Write to this file, whole or not at all."
)
@click.option(
    "--output-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write a marked copy of each file here, with a summary of them all.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMS),
    help="[default: as the suffix of -o says; else docx for a .docx file; else text]",
)
@click.option("--check", is_flag=True, help="Exit with 1 if there are edits.")
@click.option(
    "--explain-in",
    type=click.Choice(["zh", "en"]),
    default="zh",
    show_default=True,
    help="The language of the reasons.",
)
@click.option(
    "--script",
    type=click.Choice(["auto", "simplified", "traditional"]),
    default="auto",
    help="For lines that are the same in both scripts.  [default: the file's]",
)
@click.option("--encoding", help="The input's encoding.  [default: detected; UTF-8 for a pipe]")
@model_options
def command(
    files: tuple[str, ...],
    output: str | None,
    output_dir: Path | None,
    form: str | None,
    check: bool,
    explain_in: str,
    script: "Script",
    encoding: str | None,
    **options: Any,
) -> None:
    """Correct text files, standard input, or a .docx file.

    The output is UTF-8, with one line for each input line. A .docx file is copied, to NAME.corrected.docx
    by default, with the edits as tracked changes.
    """
    job = Job(lambda: load_corrector(**options), Reading(encoding), script, explain_in)
    if output_dir and output:
        raise click.UsageError("give either -o or --output-dir.")
    if output_dir:
        from copygec.cli.marking import mark_class

        mark_class(job, files, output_dir, form)
    else:
        _write_one_output(job, files or (STDIN,), output, form)
    if status := job.status(check):
        sys.exit(status)


def _write_one_output(job: Job, files: tuple[str, ...], output: str | None, form: str | None) -> None:
    is_one_docx = len(files) == 1 and not is_text(files[0])
    in_place = output and any(Path(output).resolve() == Path(file).resolve() for file in files)
    natural = "docx" if is_one_docx else "text"
    if not (form or output or is_one_docx or all(map(is_text, files))):
        click.echo("copygec: this prints plain text; for marked Word files, add --output-dir DIR", err=True)
    form = form or (
        FORM_BY_SUFFIX.get(Path(output).suffix.lower(), "text") if output and not in_place else natural
    )
    if in_place and (form != natural or (form == "text" and not all(map(is_text, files)))):
        raise click.UsageError(f"-o would overwrite an input with --format {form}.")
    if form == "docx":
        write_word_copies(job, files, output)
    elif in_place and len(files) == 1 and output != STDIN:
        _rewrite(job, files[0])
    else:
        _write_lines(job, files, output, form)


def _rewrite(job: Job, file: str) -> None:
    """Correct a file where it is, in its own encoding. One with no edits isn't touched."""
    document = job.open(file)
    corrections = list(with_progress(job.correct(document), sys.stderr.isatty()))
    if any(correction.edits for correction in corrections):
        with atomic_path(file) as temporary:
            temporary.write_bytes(document.to_bytes(corrections))


def _write_lines(job: Job, files: tuple[str, ...], output: str | None, form: str) -> None:
    title = ", ".join("standard input" if file == STDIN else Path(file).name for file in files)
    with open_output(output) as stream:
        lines = (line for file in files for line in _lines(job, file, stream))
        shown = with_progress(lines, sys.stderr.isatty() and not stream.isatty())
        colour = stream.isatty() and not os.environ.get("NO_COLOR")
        for text in render(shown, form, title, job.language, colour):
            stream.write(text.encode(errors="replace"))


def _lines(job: Job, file: str, stream: BinaryIO) -> Iterator[Line]:
    if file != STDIN:
        document = job.open(file)
        yield from corrected_lines(document, job.correct(document))
        stream.flush()
        return
    # A pipe is answered as its lines arrive, and no line's result depends on which others came with it.
    corrector, number = job.corrector, 1
    for batch in as_they_come(read_lines(STDIN, job.reading.encoding, keep_ends=True)):
        document = PlainText(TextFile(STDIN, "".join(batch), b"", first_line=number), Reading(wrapped=False))
        for line in corrected_lines(document, corrector.correct_many(document.texts, script=job.script)):
            job.edits += len(line.findings)
            yield line
        number += len(batch)
        stream.flush()
