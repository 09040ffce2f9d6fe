"""`copygec correct` for one Word file, which is copied with tracked changes."""

import sys
from pathlib import Path

import click

from copygec.cli.job import Job
from copygec.cli.streams import with_progress
from copygec.text.files import atomic_path


def write_word_copy(job: Job, file: str, output: str | None) -> None:
    document = job.open(file)
    destination = output or Path(file).with_suffix(".corrected.docx")
    with atomic_path(destination) as temporary:
        corrections = list(with_progress(job.correct(document), sys.stderr.isatty()))
        temporary.write_bytes(document.to_bytes(corrections))
    click.echo(f"{destination}: {job.edits} tracked changes", err=True)
