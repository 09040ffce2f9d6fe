"""A line for each edit, as compilers write them and editors read them."""

from collections.abc import Iterable, Iterator

from copygec.documents.correcting import Finding, Line
from copygec.output.lines import spelled_out

_CONTEXT = 2


def findings(lines: Iterable[Line]) -> Iterator[tuple[str, Finding]]:
    """Each finding once, with the name of its file."""
    for line in lines:
        for edit, finding in zip(line.correction.edits, line.findings, strict=True):
            if finding.parts[0] == (line.number, edit):
                yield line.file, finding


def message(finding: Finding, language: str) -> str:
    """The edit among its neighbours, and then its reason."""
    edit = finding.edit
    before = finding.text[max(0, edit.start - _CONTEXT) : edit.start]
    after = finding.text[edit.end : edit.end + _CONTEXT]
    old, new = (" ".join(f"{before}{middle}{after}".split()) for middle in (edit.original, edit.replacement))
    return f"“{old}” → “{new}” {finding.explanation.reason(language)}".replace("\ufffc", "…")


def as_lint(lines: Iterable[Line], language: str) -> Iterator[str]:
    for file, finding in findings(lines):
        line, edit = finding.parts[0]
        place = f"{file}:{line}:{edit.start + 1}"
        yield spelled_out(f"{place}: {finding.explanation.point} {message(finding, language)}") + "\n"
