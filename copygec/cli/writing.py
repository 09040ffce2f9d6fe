"""One output for all the files of `copygec correct`: which form it takes, and its lines as they come."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import click

from copygec.cli.copying import write_copies, write_in_place
from copygec.cli.job import Job
from copygec.cli.streams import as_they_come, open_output, with_progress
from copygec.documents.correcting import Line, corrected_lines, script_of
from copygec.documents.document import Reading
from copygec.documents.plain import PlainText
from copygec.errors import InputError
from copygec.output.copies import is_own_form
from copygec.output.formats import LOCATED_FORMS, render
from copygec.output.naming import form_for
from copygec.text.files import STDIN, TextFile, read_bytes, read_lines


def names_one_of(output: str | None, files: Iterable[str | Path]) -> bool:
    """Whether writing to `output` would replace one of the files, under whatever name."""
    if output is None or output == STDIN or not Path(output).is_file():
        return False
    return any(file != STDIN and Path(file).exists() and Path(file).samefile(output) for file in files)


def write_one_output(job: Job, files: Sequence[str], output: str | None, form: str | None) -> None:
    kinds = [job.kind(file) for file in files]
    if names_one_of(output, files):
        _write_over_input(job, files, str(output), form)
        return
    if output and output != STDIN:
        form = form_for(output, form, files, job.reading)
    elif not (form or (len(files) == 1 and kinds[0].tracks_changes and not output)):
        form = "text"
        if not output and any(kind.tracks_changes for kind in kinds):
            job.say("this prints plain text; for marked Word files, add --output-dir DIR")
    check_hiding(job, files, form)
    if form is None or form == "docx":
        write_copies(job, files, output, form)
    else:
        _write_lines(job, files, output, form)


def write_submission(job: Job, file: str, output: str | None, form: str) -> None:
    from copygec.output.submissions import as_submission, read_task

    check_hiding(job, [file], form)
    if output and output != STDIN:
        form_for(output, form, [], job.reading)  # It refuses such a name as a.pdf.
    units = read_task(file, form, job.reading.encoding)
    with open_output(output) as stream:
        found = job.corrector.correct_many(units.values(), script=script_of(units.values(), job.script))
        shown = with_progress((job.counted(each, form) for each in found), sys.stderr.isatty())
        stream.write("".join(as_submission(units, shown, form)).encode(errors="replace"))


def check_hiding(job: Job, files: Sequence[str], form: str | None) -> None:
    can_hide = form in ("docx", "html") if form else all(job.kind(file).tracks_changes for file in files)
    if job.showing.hide_answers and not can_hide:
        raise click.UsageError("--hide-answers needs Word or HTML output, such as -o practice.html.")


def _write_over_input(job: Job, files: Sequence[str], output: str, form: str | None) -> None:
    is_text = form in (None, "text") and all(job.kind(file).is_text for file in files)
    if not (is_text or (len(files) == 1 and is_own_form(job.kind(files[0]), form))):
        raise click.UsageError(f"-o would overwrite an input with --format {form or 'text'}.")
    check_hiding(job, files, None)
    if len(files) == 1:
        write_in_place(job, files, lists_edits=False)
    else:
        _write_lines(job, files, output, "text", read_bytes(output))


def _write_lines(
    job: Job, files: Sequence[str], output: str | None, form: str, read: bytes | None = None
) -> None:
    title = ", ".join("standard input" if file == STDIN else Path(file).name for file in files)
    with open_output(output, read) as stream:
        lines = (line for file in files for line in _lines(job, file, stream, form, len(files) > 1))
        shown = with_progress(lines, sys.stderr.isatty() and not stream.isatty())
        colour = stream.isatty() and not os.environ.get("NO_COLOR")
        for text in render(shown, form, title, job.showing, colour):
            stream.write(text.encode(errors="replace"))


def _lines(job: Job, file: str, stream: BinaryIO, form: str, has_others: bool) -> Iterator[Line]:
    reading = job.reading
    if file == STDIN and job.kind(file) is PlainText and not (reading.wrapped or reading.stdin_name):
        yield from _piped_lines(job, stream, form)
        return
    try:
        document = job.open(file)
    except InputError as error:
        # In the other forms, the reader couldn't tell whose lines were missing.
        if not (has_others and form in LOCATED_FORMS):
            raise
        job.pass_over(error)
        return
    yield from corrected_lines(document, job.correct(document, form))
    stream.flush()
    if document.left_out:
        job.say(f"{file}: {document.left_out_note}")


def _piped_lines(job: Job, stream: BinaryIO, form: str) -> Iterator[Line]:
    """A pipe is answered as its lines arrive, and no line's result depends on which others came with it."""
    corrector, number = job.corrector, 1
    for batch in as_they_come(read_lines(STDIN, job.reading.encoding, keep_ends=True)):
        document = PlainText(TextFile(STDIN, "".join(batch), b"", first_line=number), Reading(wrapped=False))
        corrections = corrector.correct_many(document.texts, script=job.script)
        yield from corrected_lines(document, (job.counted(correction, form) for correction in corrections))
        number += len(batch)
        stream.flush()
