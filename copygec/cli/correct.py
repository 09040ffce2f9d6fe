"""`copygec correct`."""

import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from copygec.cli.model_options import load_corrector, model_options
from copygec.cli.streams import as_they_come, open_output, with_progress
from copygec.correction.record import Correction
from copygec.output.lines import as_diff, as_json
from copygec.output.report import as_html
from copygec.text.files import STDIN, atomic_path, read_lines

if TYPE_CHECKING:
    from copygec.correction.corrector import Script

Line = tuple[Correction, str]  # With its line end.

_OPENING_LINES = 1000
_BY_SUFFIX = {".json": "json", ".jsonl": "json", ".m2": "m2", ".html": "html", ".docx": "docx"}


@click.command()
@click.argument(
    "files", nargs=-1, metavar="[FILE]...", type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False), help="Write to this file, whole or not at all."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "diff", "m2", "html", "docx"]),
    help="[default: as the suffix of -o says; else docx for a .docx file; else text]",
)
@click.option("--check", is_flag=True, help="Exit with 1 if there are edits.")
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
    form: str | None,
    check: bool,
    script: "Script",
    encoding: str | None,
    **options: Any,
) -> None:
    """Correct text files, standard input, or a .docx file.

    The output is UTF-8, with one line for each input line. A .docx file is copied, to NAME.corrected.docx
    by default, with the edits as tracked changes.
    """
    files = files or (STDIN,)
    is_one_docx = len(files) == 1 and _is_docx(files[0])
    in_place = output and any(Path(output).resolve() == Path(file).resolve() for file in files)
    natural = "docx" if is_one_docx else "text"
    form = form or (
        _BY_SUFFIX.get(Path(output).suffix.lower(), "text") if output and not in_place else natural
    )
    if in_place and (form != natural or (form == "text" and any(map(_is_docx, files)))):
        raise click.UsageError(f"-o would overwrite an input with --format {form}.")
    if form == "docx" and not is_one_docx:
        raise click.UsageError("tracked changes need exactly one .docx file to copy.")
    if form == "docx":
        edits = _correct_docx(Path(files[0]), output, script, options)
    else:
        edits = _correct_lines(files, output, form, script, encoding, options)
    if check and edits:
        sys.exit(1)


def _is_docx(file: str) -> bool:
    return file.lower().endswith(".docx")


def _script_of(lines: list[str], given: "Script") -> "Script":
    from copygec.text.traditional import traditional_lead

    return "traditional" if given == "auto" and traditional_lead("".join(lines)) > 0 else given


def _correct_docx(path: Path, output: str | None, script: "Script", options: dict[str, Any]) -> int:
    from copygec.documents.word import WordDocument

    document = WordDocument(path)
    destination = output or path.with_suffix(".corrected.docx")
    with atomic_path(destination) as temporary:
        found = load_corrector(**options).correct_many(
            document.texts, script=_script_of(document.texts, script)
        )
        corrections = list(with_progress(found, sys.stderr.isatty()))
        tracked = document.save(corrections, temporary)
    edits = sum(len(correction.edits) for correction in corrections)
    left = f"; {edits - tracked} left out, in fields, ruby text or others' changes" if edits > tracked else ""
    click.echo(f"{destination}: {tracked} tracked changes{left}", err=True)
    return edits


def _correct_lines(
    files: tuple[str, ...],
    output: str | None,
    form: str,
    script: "Script",
    encoding: str | None,
    options: dict[str, Any],
) -> int:
    lines = _read(files, encoding)
    if STDIN not in files:
        opening = list(islice(lines, _OPENING_LINES))  # This also refuses a bad file before the slow load.
        lines, script = chain(opening, lines), _script_of(opening, script)
    edits = 0
    with open_output(output) as stream:
        corrector = load_corrector(**options)

        def corrected() -> Iterator[Line]:
            nonlocal edits
            for batch in as_they_come(lines):
                texts = [line.rstrip("\r\n") for line in batch]
                for line, correction in zip(batch, corrector.correct_many(texts, script=script), strict=True):
                    edits += len(correction.edits)
                    yield correction, line[len(correction.source) :]
                stream.flush()

        shown = with_progress(corrected(), sys.stderr.isatty() and not stream.isatty())
        colour = stream.isatty() and not os.environ.get("NO_COLOR")
        for text in _render(shown, form, colour, files):
            stream.write(text.encode(errors="replace"))
    return edits


def _read(files: tuple[str, ...], encoding: str | None) -> Iterator[str]:
    for number, file in enumerate(files, 1):
        if _is_docx(file):
            from copygec.documents.word import WordDocument

            yield from (text + "\n" for text in WordDocument(Path(file)).texts)
        else:
            for line in read_lines(file, encoding, keep_ends=True):
                yield line if number == len(files) or line.endswith(("\n", "\r")) else line + "\n"


def _render(lines: Iterable[Line], form: str, colour: bool, files: tuple[str, ...]) -> Iterator[str]:
    corrections = (correction for correction, _ in lines)
    if form == "text":
        return (correction.target + end for correction, end in lines)
    if form == "json":
        return (as_json(correction) + "\n" for correction in corrections)
    if form == "diff":
        return (as_diff(correction, colour) + "\n" for correction in corrections)
    if form == "m2":
        from copygec.output.m2 import as_m2

        return map(as_m2, corrections)
    return as_html(
        corrections, ", ".join("standard input" if file == STDIN else Path(file).name for file in files)
    )
