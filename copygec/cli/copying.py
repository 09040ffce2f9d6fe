"""Whole files from `copygec correct`: each document corrected where it is, or a copy of it."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from copygec.cli.job import Job
from copygec.cli.streams import open_output, with_progress
from copygec.correction.record import Correction
from copygec.documents.correcting import corrected_lines
from copygec.documents.document import Document
from copygec.documents.leftovers import is_lock_file, is_our_copy
from copygec.errors import InputError, joined
from copygec.output.formats import render
from copygec.text.files import STDIN, write_file


def write_in_place(job: Job, files: Sequence[str], *, lists_edits: bool = True) -> None:
    """A file that gains nothing isn't touched."""
    for file in files:
        if not (document := _opened(job, file)):
            continue
        corrections = _corrections(job, document, None if document.tracks_changes else "lint")
        try:
            if any(each.edits or (each.hints and document.tracks_changes) for each in corrections):
                data = document.to_bytes(corrections, job.showing._replace(in_place=True))
                write_file(file, data, document.data)
        except InputError as error:
            job.pass_over(error)
            continue
        if lists_edits and not document.tracks_changes:
            listing = render(corrected_lines(document, corrections), "lint", file, job.showing)
            click.echo("".join(listing).encode(errors="replace"), nl=False)
        _report(job, document, corrections, file, document.tracks_changes)


def write_copies(job: Job, files: Sequence[str], output: str | None, form: str | None) -> None:
    """Each goes beside its file, as NAME.corrected.docx or the like, unless `output` says where."""
    for file, destination in _destinations(job, files, output, form).items():
        if not (document := _opened(job, file)):
            continue
        if destination != STDIN and not Path(destination).parent.is_dir():
            raise InputError("No such file or directory", destination)  # Before the wait for the model.
        corrections = _corrections(job, document, form)
        is_marked = document.tracks_changes or form == "docx"
        try:
            _write(destination, job.copy_of(document, corrections, form, file), is_marked)
        except InputError as error:
            job.pass_over(error)
        else:
            _report(job, document, corrections, destination, is_marked)


def _destinations(job: Job, files: Sequence[str], output: str | None, form: str | None) -> dict[str, str]:
    if output:
        if len(files) > 1:
            raise click.UsageError("-o takes one Word copy; for several, use --output-dir.")
        return {files[0]: output}
    if STDIN in files:
        raise click.UsageError("a Word copy of standard input needs -o.")
    destinations = {}
    for file in files:
        if len(files) > 1 and (is_lock_file(Path(file)) or is_our_copy(Path(file))):
            job.say(f"{file}: skipped, as Word's lock file or an earlier copy")
        else:
            destinations[file] = str(Path(file).with_suffix(f".corrected{job.copy_suffix(file, form)}"))
    if len({Path(destination).resolve() for destination in destinations.values()}) < len(destinations):
        raise click.UsageError("two of these files would get the same copy; use --output-dir.")
    return destinations


def _opened(job: Job, file: str) -> Document | None:
    try:
        return job.open(file)
    except InputError as error:
        job.pass_over(error)
        return None


def _corrections(job: Job, document: Document, form: str | None) -> list[Correction]:
    return list(with_progress(job.correct(document, form), sys.stderr.isatty()))


def _write(destination: str, data: bytes, is_marked: bool) -> None:
    from copygec.documents.backup import write_with_backup

    if destination == STDIN or not is_marked:
        with open_output(destination) as stream:
            stream.write(data)
    elif backup := write_with_backup(Path(destination), data):  # Someone may have reviewed the old copy.
        click.echo(f"{destination}: the earlier file is kept as {backup}", err=True)


def _report(job: Job, document: Document, corrections: list[Correction], name: str, is_marked: bool) -> None:
    if is_marked:
        edits, hints = sum(len(c.edits) for c in corrections), sum(len(c.hints) for c in corrections)
        made = (
            _some(edits, "place") + " to mend" if job.showing.hide_answers else _some(edits, "tracked change")
        )
        clauses = [made, _some(hints, "hint") if hints else "", document.left_out_note]
        click.echo(f"{name}: {joined(clauses)}", err=True)
    elif document.left_out:
        job.say(f"{document.name}: {document.left_out_note}")


def _some(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
