"""What one run of `copygec correct` needs for each of its files, wherever the results go."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import click

from copygec.correction.record import Correction
from copygec.documents.correcting import correct_document
from copygec.documents.document import Document, Reading
from copygec.documents.formats import open_document

if TYPE_CHECKING:
    from copygec.correction.corrector import Corrector, Script


@dataclass
class Job:
    load: Callable[[], "Corrector"]
    reading: Reading
    script: "Script"
    language: str  # Of the reasons.
    edits: int = 0
    has_unread: bool = False  # Some prose was never checked, so `--check` can't pass.
    has_failed: bool = False  # A file was reported and passed over.

    @cached_property
    def corrector(self) -> "Corrector":
        """Loaded on first use, so that a bad file is refused before the wait."""
        return self.load()

    def open(self, file: str) -> Document:
        document = open_document(file, self.reading)
        for notice in document.unread:
            click.echo(f"copygec: {file}: {notice}", file=sys.stderr)
            self.has_unread = True
        return document

    def correct(self, document: Document) -> Iterator[Correction]:
        for correction in correct_document(self.corrector, document, self.script):
            self.edits += len(correction.edits)
            yield correction

    def pass_over(self, error: Exception) -> None:
        """Report a file that can't be corrected. The others still are, and the command then exits with 2."""
        click.echo(f"copygec: {error}", file=sys.stderr)
        self.has_failed = True

    def status(self, check: bool) -> int:
        if self.has_failed or (check and self.has_unread and not self.edits):
            return 2
        return int(check and self.edits > 0)
