"""`copygec correct`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from copygec.cli.job import Job
from copygec.cli.model_options import load_corrector, model_options
from copygec.cli.settings import settings_file, settings_folder_of
from copygec.cli.writing import names_one_of, write_in_place, write_one_output
from copygec.documents.document import Reading
from copygec.documents.folders import Patterns, walk
from copygec.documents.formats import FORMATS, is_text
from copygec.errors import InputError
from copygec.output.formats import FORM_BY_SUFFIX, FORMS, LOCATED_FORMS
from copygec.text.files import STDIN

if TYPE_CHECKING:
    from copygec.correction.corrector import Script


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
    type=click.Choice(FORMS),
    help="[default: as the suffix of -o says; else docx for a Word file, lint for a folder, or text]",
)
@click.option("--check", is_flag=True, help="Exit with 1 if there are edits.")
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
    explain_in: str,
    exclude: tuple[str, ...],
    wrapped: bool | None,
    stdin_name: str | None,
    script: "Script",
    encoding: str | None,
    **options: Any,
) -> None:
    """Correct plain text, Markdown, subtitles or Word files, or standard input.

    The output is UTF-8, with one line for each input line. A Word file is copied, to NAME.corrected.docx
    by default, with the edits as tracked changes.
    """
    if bool(output) + bool(output_dir) + in_place > 1:
        raise click.UsageError("give only one of -o, --output-dir and --in-place.")
    if in_place and (form or not files or STDIN in files):
        raise click.UsageError("--in-place takes files or folders, and no --format.")
    if stdin_name and not is_text(stdin_name):
        raise click.UsageError("standard input can't be a Word file.")
    if names_one_of(output, _needed_files(options)):
        raise click.UsageError(f"-o would overwrite {output}, which this command reads.")
    job = Job(lambda: load_corrector(**options), Reading(encoding, wrapped, stdin_name), script, explain_in)
    excluded = Patterns(exclude, settings_folder_of("exclude"))
    if output_dir:
        from copygec.cli.marking import mark_class

        mark_class(job, files, output_dir, form, excluded)
    elif in_place:
        write_in_place(job, _gather(files, excluded))
    else:
        form = _form(files, output, form, check)
        # A hook names each changed file, so in a check the patterns apply to named files too.
        chosen = _gather(files or (STDIN,), excluded) if form in LOCATED_FORMS else files or (STDIN,)
        write_one_output(job, chosen, output, form)
    if status := job.status(check):
        sys.exit(status)


def _needed_files(options: dict[str, Any]) -> Iterator[Path]:
    """The files that set the corrector up."""
    yield from (path for path in (*options.values(), settings_file()) if isinstance(path, Path))
    for model in map(Path, options["model"]):
        yield from model.iterdir() if model.is_dir() else [model]


def _form(files: Sequence[str], output: str | None, form: str | None, check: bool) -> str | None:
    """The form, where a folder or a person's check decides it."""
    if any(Path(file).is_dir() for file in files):
        form = form or FORM_BY_SUFFIX.get(Path(output or "").suffix.lower()) or ("lint" if check else None)
        if form not in LOCATED_FORMS:
            raise click.UsageError(
                "a folder needs --check, --in-place, --output-dir, or --format lint, sarif or json."
            )
    is_watched = check and not output and sys.stdout.isatty() and all(map(is_text, files))
    return form or ("lint" if is_watched else None)


def _gather(files: Sequence[str], excluded: Patterns) -> list[str]:
    gathered = []
    for file in files:
        if Path(file).is_dir():
            found = [str(path) for path in walk(Path(file), excluded)]
            if not found and not excluded.verdict(Path(file)):
                raise InputError(f"holds no file to check; their names end in {', '.join(FORMATS)}", file)
            gathered += found
        elif file == STDIN or not excluded.verdict(Path(file)):
            gathered.append(file)
    return list(dict.fromkeys(gathered))
