"""`copygec correct --format docx`: a Word copy of each file, with tracked changes."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from copygec.cli.job import Job
from copygec.cli.streams import open_output, with_progress
from copygec.correction.record import Correction
from copygec.documents.correcting import corrected_lines
from copygec.documents.document import Document
from copygec.documents.formats import is_text
from copygec.documents.leftovers import is_lock_file, is_our_copy
from copygec.errors import InputError
from copygec.text.files import STDIN, atomic_path


def write_word_copies(job: Job, files: Sequence[str], output: str | None) -> None:
    """Each goes beside its file, as NAME.corrected.docx, unless `output` says where."""
    if len(files) > 1 and output:
        raise click.UsageError("-o takes one Word copy; for several, use --output-dir.")
    if STDIN in files and not output:
        raise click.UsageError("a Word copy of standard input needs -o.")
    destinations = {
        file: output or _beside(file) for file in files if len(files) == 1 or not _is_leftover(file)
    }
    if len({Path(destination).resolve() for destination in destinations.values()}) < len(destinations):
        raise click.UsageError("two of these files would get the same copy; use --output-dir.")
    for file, destination in destinations.items():
        suffix = word_suffix(file)
        if output and {suffix, Path(output).suffix.lower()} == {".docx", ".docm"}:
            raise click.UsageError(f"Word would refuse {output}; the copy of {file} must end in {suffix}.")
        try:
            document = job.open(file)
        except InputError as error:
            job.pass_over(error)
        else:
            _write(job, document, destination)


def word_suffix(file: str | Path) -> str:
    """A file with macros keeps its suffix, since Word refuses it under another."""
    return ".docx" if is_text(file) else Path(file).suffix.lower()


def as_word(document: Document, corrections: Sequence[Correction], language: str) -> bytes:
    from copygec.documents.word import WordDocument, word_from_lines

    if isinstance(document, WordDocument):
        return document.to_bytes(corrections, language)
    return word_from_lines(corrected_lines(document, corrections), document.name, language)


def left_out(document: Document) -> str:
    """A clause on the edits that a Word file couldn't take, or nothing."""
    number = len(getattr(document, "left_out", ()))
    return (
        f"{number} left out, in or next to fields, locked or hidden text or others' changes" if number else ""
    )


def _beside(file: str) -> str:
    return str(Path(file).with_suffix(f".corrected{word_suffix(file)}"))


def _is_leftover(file: str) -> bool:
    if found := is_lock_file(Path(file)) or is_our_copy(Path(file)):
        click.echo(f"copygec: {file}: skipped, as Word's lock file or an earlier copy", err=True)
    return found


def _write(job: Job, document: Document, destination: str) -> None:
    from copygec.documents.backup import write_with_backup

    if destination != STDIN and not Path(destination).parent.is_dir():
        raise InputError("No such file or directory", destination)  # Before the wait for the model.
    corrections = list(with_progress(job.correct(document), sys.stderr.isatty()))
    data = as_word(document, corrections, job.language)
    if destination == STDIN:
        with open_output(None) as stream:
            stream.write(data)
    elif Path(destination).resolve() == Path(document.name).resolve():
        with atomic_path(destination) as temporary:  # All that it held is still in it.
            temporary.write_bytes(data)
    elif backup := write_with_backup(Path(destination), data):
        click.echo(f"{destination}: the earlier file is kept as {backup}", err=True)
    changes = f"{sum(len(correction.edits) for correction in corrections)} tracked changes"
    click.echo(f"{destination}: {'; '.join(filter(None, [changes, left_out(document)]))}", err=True)
