"""Where the results of `copygec correct` go: to one output, or back into the files."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import click

from copygec.cli.job import Job
from copygec.cli.streams import as_they_come, open_output, with_progress
from copygec.cli.word_copy import write_word_copies
from copygec.documents.correcting import Line, corrected_lines
from copygec.documents.document import Reading
from copygec.documents.formats import is_text
from copygec.documents.plain import PlainText
from copygec.errors import InputError
from copygec.output.formats import FORM_BY_SUFFIX, LOCATED_FORMS, render
from copygec.text.files import STDIN, TextFile, atomic_path, read_lines


def names_one_of(output: str | None, files: Iterable[str | Path]) -> bool:
    """Whether writing to `output` would replace one of the files, under whatever name."""
    if output is None or output == STDIN or not Path(output).is_file():
        return False
    return any(file != STDIN and Path(file).exists() and Path(file).samefile(output) for file in files)


def write_one_output(job: Job, files: Sequence[str], output: str | None, form: str | None) -> None:
    is_one_docx = len(files) == 1 and not is_text(files[0])
    in_place = names_one_of(output, files)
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
    elif output and in_place and len(files) == 1:
        _rewrite(job, output)
    else:
        _write_lines(job, files, output, form)


def write_in_place(job: Job, files: Sequence[str]) -> None:
    for file in files:
        if not is_text(file):
            write_word_copies(job, [file], file)
            continue
        job.corrector  # noqa: B018  (A model that can't load ends the run, and is no fault of this file.)
        try:
            lines = _rewrite(job, file)
        except InputError as error:
            job.pass_over(error)
        else:
            click.echo("".join(render(lines, "lint", file, job.language)).encode(errors="replace"), nl=False)


def _rewrite(job: Job, file: str) -> Iterator[Line]:
    """Correct a file where it is, in its own encoding. One with no edits isn't touched."""
    saved = Path(file).stat().st_mtime_ns
    document = job.open(file)
    corrections = list(with_progress(job.correct(document), sys.stderr.isatty()))
    if any(correction.edits for correction in corrections):
        if Path(file).stat().st_mtime_ns != saved:
            raise InputError("was saved again while it was being corrected, so it is left as it is", file)
        with atomic_path(file) as temporary:
            temporary.write_bytes(document.to_bytes(corrections))
    return corrected_lines(document, corrections)


def _write_lines(job: Job, files: Sequence[str], output: str | None, form: str) -> None:
    title = ", ".join("standard input" if file == STDIN else Path(file).name for file in files)
    with open_output(output) as stream:
        lines = (line for file in files for line in _lines(job, file, stream, form, len(files) > 1))
        shown = with_progress(lines, sys.stderr.isatty() and not stream.isatty())
        colour = stream.isatty() and not os.environ.get("NO_COLOR")
        for text in render(shown, form, title, job.language, colour):
            stream.write(text.encode(errors="replace"))


def _lines(job: Job, file: str, stream: BinaryIO, form: str, has_others: bool) -> Iterator[Line]:
    if file == STDIN and not (job.reading.wrapped or job.reading.stdin_name):
        yield from _piped_lines(job, stream)
        return
    try:
        document = job.open(file)
    except InputError as error:
        # In the other forms, the reader couldn't tell whose lines were missing.
        if not (has_others and form in LOCATED_FORMS):
            raise
        job.pass_over(error)
    else:
        yield from corrected_lines(document, job.correct(document))
        stream.flush()


def _piped_lines(job: Job, stream: BinaryIO) -> Iterator[Line]:
    """A pipe is answered as its lines arrive, and no line's result depends on which others came with it."""
    corrector, number = job.corrector, 1
    for batch in as_they_come(read_lines(STDIN, job.reading.encoding, keep_ends=True)):
        document = PlainText(TextFile(STDIN, "".join(batch), b"", first_line=number), Reading(wrapped=False))
        for line in corrected_lines(document, corrector.correct_many(document.texts, script=job.script)):
            job.edits += len(line.findings)
            yield line
        number += len(batch)
        stream.flush()
