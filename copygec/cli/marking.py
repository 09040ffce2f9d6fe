"""`copygec correct --output-dir`: a marked copy of each essay, and a summary of the class."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from copygec.classroom.gathering import Essay, Gathering, gather
from copygec.classroom.ledger import PAGE, TABLE, read_ledger
from copygec.classroom.page import as_page
from copygec.classroom.table import as_csv
from copygec.classroom.tally import Tally
from copygec.cli.job import Job
from copygec.correction.record import Correction
from copygec.documents.backup import fingerprint, write_with_backup
from copygec.documents.document import Document
from copygec.documents.folders import Patterns
from copygec.documents.formats import FORMATS
from copygec.errors import InputError
from copygec.output.lines import spelled_out
from copygec.text.files import STDIN, atomic_path


def mark_class(job: Job, files: Sequence[str], folder: Path, form: str | None, excluded: Patterns) -> None:
    if not files or STDIN in files:
        raise click.UsageError("--output-dir takes folders or files, not standard input.")
    gathering = gather(
        [Path(file) for file in files], folder, lambda path: job.copy_suffix(path, form), excluded
    )
    if gathering.earlier:
        _say(f"skipped {_some(len(gathering.earlier), 'file')} that copygec wrote earlier")
    marking = _Marking(job, folder, form)
    marking.note_others(gathering)
    if not gathering.essays:
        raise InputError(f"found no essays to mark; their names must end in one of {', '.join(FORMATS)}")
    folder.mkdir(parents=True, exist_ok=True)
    job.corrector  # noqa: B018  (A model that can't load ends the run, and is no fault of the first essay.)
    for essay in _with_bar(gathering.essays):
        marking.mark(essay)
    marking.summarise(gathering.title)


class _Marking:
    def __init__(self, job: Job, folder: Path, form: str | None) -> None:
        self._job, self._folder, self._form = job, folder, form
        self._ledger = read_ledger(folder)
        self._has_summary = bool(self._ledger)
        self._tally = Tally(job.language)
        self._has_bare_text = False

    def note_others(self, gathering: Gathering) -> None:
        for name in gathering.unknown:
            cause = "skipped, since it is neither text nor a Word file"
            _say(f"{name}: {cause}")
            self._tally.add_unmarked(name, cause)
        for name, error in gathering.closed:
            self._fail(name, Path(error.filename), error)

    def mark(self, essay: Essay) -> None:
        try:
            if not essay.path.is_file():  # A broken link, or a pipe that would never end.
                raise InputError("not a file", essay.path)
            document = self._job.open(str(essay.path))
            corrections = list(self._job.correct(document, self._form))
            self._write(essay.copy, self._marked(essay, document, corrections))
        except (InputError, OSError) as error:
            self._fail(essay.name, essay.path, error)
            return
        if document.left_out_note:
            _say(f"{essay.path}: {document.left_out_note}")
        note = "; ".join(filter(None, [*document.unread, document.left_out_note]))
        self._tally.add(essay.name, essay.copy, corrections, note)

    def summarise(self, title: str) -> None:
        try:
            self._write(TABLE, as_csv(self._tally))
        except (InputError, OSError) as error:  # On Windows, Excel locks the table while it is open.
            self._job.pass_over(_named(error, self._folder / TABLE))
        page = as_page(self._tally, title, self._ledger)
        if self._has_summary:
            with atomic_path(self._folder / PAGE) as temporary:
                temporary.write_bytes(page)
        else:
            self._write(PAGE, page)
        marked, edits = len(self._tally.marked), self._tally.whole_class().edits
        others = len(self._tally.rows) - marked
        done = f"{_some(marked, 'essay')} marked with {_some(edits, 'edit')}"
        done += f", and {_some(others, 'file')} not marked" if others else ""
        click.echo(f"{done}. The summary is {self._folder / PAGE}", err=True)
        if self._has_bare_text:
            click.echo("Text files show no marks. --format docx gives each change with its reason.", err=True)

    def _marked(self, essay: Essay, document: Document, corrections: list[Correction]) -> bytes:
        self._has_bare_text |= self._form is None and not document.tracks_changes
        return self._job.copy_of(document, corrections, self._form, essay.name)

    def _write(self, copy: str, data: bytes) -> None:
        path, earlier = self._folder / copy, self._ledger.get(copy)
        if earlier == (new := fingerprint(data)) and path.is_file() and path.stat().st_size:
            # There is nothing new to tell, so a review that the teacher has begun stays where it is.
            if fingerprint(path.read_bytes()) != earlier:
                _say(f"{path}: left as it is, since it has been edited and there are no new suggestions")
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        if backup := write_with_backup(path, data, earlier):
            _say(f"{path}: the earlier file is kept as {backup}")
        self._ledger[copy] = new

    def _fail(self, name: str, path: Path, error: Exception) -> None:
        error = _named(error, path)
        self._job.pass_over(error)
        self._tally.add_unmarked(name, str(error).removeprefix(f"{path}: ").replace(f"{path}:", "line ", 1))


def _named(error: Exception, path: Path) -> Exception:
    return (
        InputError(error.strerror or str(error), error.filename or path)
        if isinstance(error, OSError)
        else error
    )


def _with_bar(essays: list[Essay]) -> Iterator[Essay]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), "essays", TimeRemainingColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        yield from bar.track(essays)


def _some(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _say(message: str) -> None:
    click.echo(f"copygec: {spelled_out(message)}", file=sys.stderr)
