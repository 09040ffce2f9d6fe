"""The choices of `--format`, and corrected lines written in each."""

from collections.abc import Iterable, Iterator

from copygec.documents.correcting import Line
from copygec.documents.document import USUAL_SHOWING, Showing
from copygec.output.lines import as_diff, as_json
from copygec.output.lint import as_lint
from copygec.output.m2 import as_m2
from copygec.output.report import as_html
from copygec.output.sarif import as_sarif

FORMS = ["text", "json", "diff", "m2", "html", "lint", "sarif", "docx"]
SUBMISSION_FORMS = ("cged", "mucgec")  # These read a shared task's input, and no document.
LOCATED_FORMS = ("lint", "sarif", "json")  # These say which file each edit is in.
FORMS_WITHOUT_HINTS = ("lint", "sarif", "diff")  # Unless the user asks for them.


def render(
    lines: Iterable[Line], form: str, title: str, showing: Showing = USUAL_SHOWING, colour: bool = False
) -> Iterator[str]:
    """Any form but docx, which only a Word document can write."""
    language = showing.language
    if form == "text":
        return _as_text(lines)
    if form == "json":
        return (as_json(line, language) + "\n" for line in lines)
    if form == "diff":
        return (as_diff(line.correction, colour) + "\n" for line in lines)
    if form == "m2":
        return (as_m2(line.correction) for line in lines)
    if form == "lint":
        return as_lint(lines, language)
    if form == "sarif":
        return as_sarif(lines, language)
    return as_html(lines, title, showing)


def _as_text(lines: Iterable[Line]) -> Iterator[str]:
    is_open = False  # A file that lacks a final line end must not run into the next.
    for line in lines:
        yield "\n" * is_open + line.correction.target + line.end
        is_open = not line.end
