"""`copygec correct`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from copygec.cli.copying import write_in_place
from copygec.cli.job import Job
from copygec.cli.model_options import load_corrector, model_options
from copygec.cli.rule_options import kept_words
from copygec.cli.settings import settings_file, settings_folder_of
from copygec.cli.writing import check_hiding, names_one_of, write_one_output, write_submission
from copygec.documents.document import Reading, Showing
from copygec.documents.folders import Patterns, searched_suffixes, walk
from copygec.documents.formats import FORMATS
from copygec.errors import InputError
from copygec.output.formats import FORMS, LOCATED_FORMS, SUBMISSION_FORMS
from copygec.output.naming import named_form
from copygec.text.files import STDIN

if TYPE_CHECKING:
    from copygec.correction.corrector import Script


def _known_suffix(_context: click.Context, _option: click.Parameter, given: str | None) -> str | None:
    suffix = given and f".{given.lower().removeprefix('.')}"
    if given is not None and suffix not in FORMATS:
        raise click.BadParameter(f"{given!r} is not one of {', '.join(known[1:] for known in FORMATS)}.")
    return suffix


@click.command()
@click.argument(
    "files", nargs=-1, metavar="[FILE_OR_FOLDER]...", type=click.Path(exists=True, allow_dash=True)
)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False), help="Write to this file, whole or not at all."
)
@click.option(
    "--output-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write a marked copy of each file here, with a summary of them all.",
)
@click.option("--in-place", is_flag=True, help="Correct each file where it is, and list the edits.")
@click.option(
    "--format",
    "form",
    type=click.Choice([*FORMS, *SUBMISSION_FORMS]),
    help="[default: as the suffix of -o says; else docx for a Word file, lint for a folder, or text]",
)
@click.option("--check", is_flag=True, help="Exit with 1 if there are edits.")
@click.option(
    "--hints/--no-hints",
    default=None,
    help="Also show places that seem wrong, where no fix is sure.  [default: not in lint, sarif or diff]",
)
@click.option(
    "--hide-answers",
    is_flag=True,
    help="In Word or HTML, give each edit's place and grammar point, but no fix.",
)
@click.option(
    "--explain-in",
    type=click.Choice(["zh", "en"]),
    default="zh",
    show_default=True,
    help="The language of the reasons.",
)
@click.option(
    "--exclude", multiple=True, metavar="PATTERN", help="Files not to check, as in .gitignore. Repeatable."
)
@click.option(
    "--wrapped/--no-wrapped",
    default=None,
    help="Whether plain text's sentences run on across line breaks.  [default: detected; not in a pipe]",
)
@click.option(
    "--as",
    "suffix",
    metavar="SUFFIX",
    callback=_known_suffix,
    help="Read the files as this kind, such as txt.",
)
@click.option(
    "--stdin-name", metavar="NAME", help="Read standard input as a file of this name, such as a.md."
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
    in_place: bool,
    form: str | None,
    check: bool,
    hints: bool | None,
    hide_answers: bool,
    explain_in: str,
    exclude: tuple[str, ...],
    wrapped: bool | None,
    suffix: str | None,
    stdin_name: str | None,
    script: "Script",
    encoding: str | None,
    **options: Any,
) -> None:
    """Correct plain text, Markdown, subtitles, tables or Word files, or standard input.

    The output is UTF-8, with one line for each input line. A Word file is copied, to NAME.corrected.docx
    by default, with the edits as tracked changes.
    """
    if bool(output) + bool(output_dir) + in_place > 1:
        raise click.UsageError("give only one of -o, --output-dir and --in-place.")
    if in_place and (form or not files or STDIN in files):
        raise click.UsageError("--in-place takes files or folders, and no --format.")
    needed = list(_needed_files(options))
    if names_one_of(output, needed):
        raise click.UsageError(f"-o would overwrite {output}, which this command reads.")
    reading = Reading(encoding, wrapped, stdin_name, suffix)
    job = Job(lambda: load_corrector(**options), reading, script, Showing(explain_in, hide_answers), hints)
    excluded = Patterns(exclude, settings_folder_of("exclude"))
    if form in SUBMISSION_FORMS:
        if (
            len(files) > 1
            or output_dir
            or any(Path(f).is_dir() for f in files)
            or names_one_of(output, files)
        ):
            raise click.UsageError(
                f"--format {form} takes one input file of the task, and writes another file."
            )
        write_submission(job, files[0] if files else STDIN, output, form)
    elif output_dir:
        from copygec.cli.marking import mark_class

        form = form or ("docx" if hide_answers else None)  # A copy in plain text would be all answers.
        check_hiding(job, files, form)
        mark_class(job, files, output_dir, form, excluded, needed, kept_words(options["keep"]))
    elif in_place:
        chosen = _gather(job, files, excluded, needed)
        check_hiding(job, chosen, None)
        write_in_place(job, chosen)
    else:
        chosen = list(files or [STDIN])
        form = _form(job, chosen, output, form, check)
        # A hook names each changed file, so in a check the patterns apply to named files too.
        write_one_output(
            job, _gather(job, chosen, excluded, needed) if form in LOCATED_FORMS else chosen, output, form
        )
    if status := job.status(check):
        sys.exit(status)


def _needed_files(options: dict[str, Any]) -> Iterator[Path]:
    """The files that set the corrector up."""
    yield from (path for path in (*options.values(), settings_file()) if isinstance(path, Path))
    for model in map(Path, options["model"]):
        yield from model.iterdir() if model.is_dir() else [model]


def _form(job: Job, files: Sequence[str], output: str | None, form: str | None, check: bool) -> str | None:
    """The form, where a folder or a person's check decides it."""
    if any(Path(file).is_dir() for file in files):
        form = form or named_form(output) or ("lint" if check else None)
        if form not in LOCATED_FORMS:
            raise click.UsageError(
                "a folder needs --check, --in-place, --output-dir, or --format lint, sarif or json."
            )
    is_watched = check and not output and sys.stdout.isatty() and all(job.kind(f).is_text for f in files)
    return form or ("lint" if is_watched else None)


def _gather(job: Job, files: Sequence[str], excluded: Patterns, needed: list[Path]) -> list[str]:
    gathered = []
    for file in files:
        if Path(file).is_dir():
            found = [str(path) for path in walk(Path(file), excluded)]
            if not found and not excluded.verdict(Path(file)):
                endings = ", ".join(searched_suffixes())
                raise InputError(f"holds no file to check; their names end in {endings}", file)
            gathered += found
        elif file == STDIN or not excluded.verdict(Path(file)):
            gathered.append(file)
    # A glossary lists wrong terms, and correcting it would undo it.
    skipped = [file for file in dict.fromkeys(gathered) if names_one_of(file, needed)]
    for file in set(files) & set(skipped):
        job.say(f"{file}: skipped, since it sets this command up")
    return [file for file in dict.fromkeys(gathered) if file not in skipped]
