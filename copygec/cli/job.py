"""What one run of `copygec correct` needs for each of its files, wherever the results go."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from copygec.correction.record import Correction
from copygec.documents.correcting import correct_document
from copygec.documents.document import Document, Reading, Showing
from copygec.documents.formats import format_of, open_document
from copygec.errors import InputError, Message
from copygec.output.copies import copy_of, copy_suffix
from copygec.output.formats import FORMS_WITHOUT_HINTS
from copygec.output.lines import spelled_out

if TYPE_CHECKING:
    from copygec.correction.corrector import Corrector, Script

_HAS_ANSWERS = Message(
    "holds copygec's changes or comments, so its answers can't be hidden; use the essay as it was handed in",
    "里面已有 copygec 的修订或批注，无法隐藏答案；请使用学生交来的原文",
)


@dataclass
class Job:
    """Wherever a method takes a form, None stands for the document's own format."""

    load: Callable[[], "Corrector"]
    reading: Reading
    script: "Script"
    showing: Showing
    hints: bool | None = None  # None leaves it to the form.
    edits: int = 0
    has_unread: bool = False  # Some prose was never checked, so `--check` can't pass.
    has_failed: bool = False  # A file was reported and passed over.

    @cached_property
    def corrector(self) -> "Corrector":
        """Loaded on first use, so that a bad file is refused before the wait."""
        return self.load()

    def kind(self, file: str | Path) -> type[Document]:
        return format_of(file, self.reading)

    def open(self, file: str) -> Document:
        document = open_document(file, self.reading)
        if self.showing.hide_answers and document.has_our_answers():
            raise InputError(_HAS_ANSWERS, file)
        for notice in document.unread:
            self.say(f"{file}: {notice}")
            self.has_unread = True
        return document

    def correct(self, document: Document, form: str | None = None) -> Iterator[Correction]:
        for correction in correct_document(self.corrector, document, self.script):
            yield self.counted(correction, form)

    def counted(self, correction: Correction, form: str | None) -> Correction:
        """Count a correction's edits for `--check`, and drop its hints if they aren't wanted."""
        self.edits += len(correction.edits)
        has_hints = form not in FORMS_WITHOUT_HINTS if self.hints is None else self.hints
        return correction if has_hints else replace(correction, hints=())

    def copy_of(
        self, document: Document, corrections: Sequence[Correction], form: str | None, title: str
    ) -> bytes:
        return copy_of(document, corrections, form, title, self.showing)

    def copy_suffix(self, file: str | Path, form: str | None) -> str:
        return copy_suffix(file, form, self.reading)

    def say(self, message: str) -> None:
        click.echo(f"copygec: {spelled_out(message)}", file=sys.stderr)

    def pass_over(self, error: Exception) -> None:
        """Report a file that can't be corrected. The others still are, and the command then exits with 2."""
        self.say(str(error))
        self.has_failed = True

    def status(self, check: bool) -> int:
        if self.has_failed or (check and self.has_unread and not self.edits):
            return 2
        return int(check and self.edits > 0)
