"""`copygec correct --output-dir`: a marked copy of each essay, and what the class's errors come to."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import click

from copygec.classroom.blanks import NO_CHINESE, has_chinese, picture_note, refuse_blank
from copygec.classroom.folder import MarkedFolder
from copygec.classroom.gathering import Essay, Gathering, gather
from copygec.classroom.ledger import EXERCISES, PAGE, PAIRS, TABLE
from copygec.classroom.pages import as_exercises, as_summary
from copygec.classroom.tables import as_csv, as_pairs
from copygec.classroom.tally import Tally
from copygec.cli.job import Job
from copygec.documents.correcting import correct_document
from copygec.documents.document import Document
from copygec.documents.folders import Patterns, searched_suffixes
from copygec.documents.formats import FORMATS, suffix_of
from copygec.errors import InputError, Message, joined
from copygec.output.copies import copy_of
from copygec.text.files import STDIN

_UNKNOWN = Message(
    "skipped, since it is neither text nor a Word file", "已跳过，因为它既不是文本文件，也不是 Word 文件"
)
_TABLE = Message(
    "skipped, since a table is marked only if the command names it",
    "已跳过；表格要在命令里写出文件名才会批改",
)
_LOOKALIKE = Message(
    "skipped, since it is named like a copy that copygec wrote; if it was handed in again, rename it",
    "已跳过，因为文件名像是 copygec 生成的批改稿；如果是学生重交的作文，请改一个文件名",
)
_ONLY_SAVED = Message(
    "its copy was saved with nothing decided; add a comment, and it counts as reviewed",
    "批改稿保存过，但文字、修订和批注都没有变；加一条批注，就算已审阅",
)
_SHOWS_ANSWERS = Message(
    "its reviewed copy stays as it is, with its answers; --format html makes a page without them",
    "审阅过的批改稿保持原样，里面仍有答案；用 --format html 可以得到没有答案的网页",
)


def mark_class(
    job: Job,
    files: Sequence[str],
    folder: Path,
    form: str | None,
    excluded: Patterns,
    needed: Sequence[Path],
    names: Sequence[str],
) -> None:
    """`needed` holds the files that set the command up, and `names` the words that the model must keep."""
    if not files or STDIN in files:
        raise click.UsageError("--output-dir takes folders or files, not standard input.")
    gathering = gather(
        list(map(Path, files)), folder, lambda path: job.copy_suffix(path, form), excluded, needed
    )
    if gathering.earlier:
        job.say(f"skipped {_some(len(gathering.earlier), 'file')} that copygec wrote earlier")
    marked = MarkedFolder(folder, gathering.essays, lambda path, news: job.say(f"{path}: {news}"))
    marking = _Marking(job, marked, form, names)
    marking.note_others(gathering)
    if not gathering.essays:
        endings = ", ".join(searched_suffixes())
        raise InputError(f"found no essays to mark; their names must end in one of {endings}")
    folder.mkdir(parents=True, exist_ok=True)
    job.corrector  # noqa: B018  (A model that can't load ends the run, and is no fault of the first essay.)
    try:
        for essay in _with_bar(gathering.essays):
            marking.mark(essay)
        marking.summarise(gathering.title)
    except BaseException:
        marked.save_ledger()
        raise
    marking.report()


class _Marking:
    def __init__(self, job: Job, folder: MarkedFolder, form: str | None, names: Sequence[str]) -> None:
        self._job, self._folder, self._form = job, folder, form
        self._tally = Tally(job.showing.language)
        self._tally.exercises.names.learn(" ".join(names))
        self._has_bare_text = False

    def note_others(self, gathering: Gathering) -> None:
        for name in gathering.unknown:
            self._skip(name, _TABLE if suffix_of(name) in FORMATS else _UNKNOWN)
        for name in gathering.lookalikes:
            self._skip(name, _LOOKALIKE)
        for name, error in gathering.closed:
            self._fail(name, InputError.of(error))

    def mark(self, essay: Essay) -> None:
        try:
            if not essay.path.is_file():  # A broken link, or a pipe that would never end.
                raise InputError(Message("not a file", "不是一个文件"), essay.path)
            document = self._job.open(str(essay.path))
            refuse_blank(document)
            if has_chinese(document):
                self._mark(essay, document)
            else:
                self._skip(essay.name, NO_CHINESE)
        except InputError as error:
            self._fail(essay.name, error)
        except OSError as error:
            self._fail(essay.name, InputError.of(error, error.filename or essay.path))

    def summarise(self, title: str) -> None:
        folder, tally = self._folder, self._tally
        folder.note_strays()
        for name, cause in folder.kept.items():
            self._job.say(f"{folder.path / name}: {cause}")
        for write in (
            lambda: folder.write(TABLE, as_csv(tally)),
            lambda: folder.write(EXERCISES, as_exercises(tally)),
            lambda: folder.write_pairs(as_pairs(tally.pairs)),
        ):
            try:
                write()
            except InputError as error:  # On Windows, Excel locks a table while it is open.
                self._job.pass_over(error)
            except OSError as error:
                self._job.pass_over(InputError.of(error))
        folder.write_page(
            as_summary(tally, title, folder.ledger, folder.kept, self._job.showing.hide_answers)
        )

    def report(self) -> None:
        tally, folder = self._tally, self._folder.path
        whole = tally.whole_class()
        done = f"{_some(len(tally.marked), 'essay')} marked with {_some(whole.edits, 'edit')}"
        done += f" and {_some(whole.hints, 'hint')}" if whole.hints else ""
        done += f", and {_some(len(tally.unmarked), 'file')} not marked" if tally.unmarked else ""
        click.echo(f"{done}. The summary is {folder / PAGE}", err=True)
        if tally.pairs:
            corrected = _some(sum(source != target for source, target in tally.pairs), "corrected sentence")
            reviewed = f"{_some(len(tally.reviewed), 'essay')} reviewed"
            click.echo(f"{reviewed}, with {corrected} for copygec finetune in {folder / PAIRS}", err=True)
        if self._has_bare_text:
            click.echo("Text files show no marks. --format docx gives each change with its reason.", err=True)

    def _mark(self, essay: Essay, document: Document) -> None:
        """A reviewed essay has the teacher's corrections in place of the model's, in whatever format."""
        job, form, is_practice = self._job, self._form, self._job.showing.hide_answers
        suggest = partial(correct_document, job.corrector, document, job.script)
        copy, review = self._folder.find_review(essay, document, suggest) or ("", None)
        if review:
            corrections = [job.counted(correction, form) for correction in review.corrections]
        else:
            corrections = list(job.correct(document, form))
        notes = [picture_note(document)]
        if not review or Path(copy).suffix != Path(essay.copy).suffix:
            self._has_bare_text |= form is None and not document.tracks_changes
            showing = job.showing._replace(is_reviewed=bool(review), remarks=review.remarks if review else ())
            data = copy_of(document, corrections, form, essay.name, showing)
            copy = self._folder.put(essay, document, data, corrections, is_practice)
        elif is_practice and not self._folder.hides_answers(copy):
            notes.append(_SHOWS_ANSWERS)
        notes += [_ONLY_SAVED] if copy in self._folder.only_saved else []
        if note := joined([*notes, document.left_out_note]):
            job.say(f"{essay.path}: {note}")
        self._tally.add(essay.name, copy, corrections, joined([*document.unread, note]), review)

    def _skip(self, name: str, cause: Message) -> None:
        self._job.say(f"{name}: {cause}")
        self._tally.add_unmarked(name, cause)

    def _fail(self, name: str, error: InputError) -> None:
        self._job.pass_over(error)
        self._tally.add_unmarked(name, error.cause)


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
