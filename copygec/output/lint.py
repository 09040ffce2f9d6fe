"""A line for each edit, as compilers write them and editors read them."""

from collections.abc import Iterable, Iterator

from copygec.documents.correcting import Doubt, Finding, Line
from copygec.output.lines import marks, spelled_out

_CONTEXT = 2


def findings(lines: Iterable[Line]) -> Iterator[tuple[Line, int, Finding | Doubt]]:
    """Each finding and doubt once, with the line and the offset where it starts."""
    for line in lines:
        for start, end, whole in marks(line):
            number, first = whole.parts[0]
            if (number, first.start, first.end) == (line.number, start, end):
                yield line, start, whole


def message(finding: Finding | Doubt, language: str) -> str:
    """The edit among its neighbours, and then its reason. A hint's reason quotes its words."""
    text = finding.explanation.reason(language)
    if isinstance(finding, Finding):
        edit = finding.edit
        before = finding.text[max(0, edit.start - _CONTEXT) : edit.start]
        after = finding.text[edit.end : edit.end + _CONTEXT]
        old, new = (
            " ".join(f"{before}{words}{after}".split()) for words in (edit.original, edit.replacement)
        )
        text = f"“{old}” → “{new}” {text}"
    return text.replace("\ufffc", "…")


def as_lint(lines: Iterable[Line], language: str) -> Iterator[str]:
    for line, start, finding in findings(lines):
        point = finding.explanation.point if isinstance(finding, Finding) else "hint"
        yield (
            spelled_out(f"{line.file}:{line.number}:{start + 1}: {point} {message(finding, language)}") + "\n"
        )
