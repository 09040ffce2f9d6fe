"""A self-contained HTML report, for a teacher to hand back or print."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from copygec.documents.correcting import Finding, Line
from copygec.output.lines import stretches
from copygec.text.edits import TYPE_NAMES, Edit
from copygec.text.files import STDIN
from copygec.text.sentences import sentence_ends

# The stroke slants, since a level one makes 了 look like 子.
EDIT_STYLE = """del { color: #a4161a; text-decoration: none; print-color-adjust: exact;
  -webkit-print-color-adjust: exact; background: #fde8e8 0 50% / 1em 1em repeat-x
  linear-gradient(to top right, transparent 47%, currentColor 49% 51%, transparent 53%) }
ins { color: #0b6b2b; background: #e2f6e8; text-underline-offset: .25em }
"""
_HEAD = """<!doctype html>
<html lang="zh">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>修改建议 Suggestions: {title}</title>
<style>
body {{ max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/2 system-ui, sans-serif;
  overflow-wrap: anywhere }}
h1 {{ margin: 0; font-size: .9rem; font-weight: normal; color: #555 }}
h2 {{ margin: 0 0 .5rem; font-size: 1.3rem }}
section > p {{ margin: 0; min-height: 2em; white-space: pre-wrap }}
section + section {{ margin-top: 3rem; break-before: page }}
{edits}sup {{ color: #555; font-size: .65em; line-height: 0; user-select: none }}
ol {{ margin: .2rem 0 1rem; padding-left: 2.6em; border-left: 3px solid #ccc; font-size: .9rem;
  line-height: 1.7; break-before: avoid }}
li b {{ margin: 0 .5em }}
footer {{ margin-top: 1.5rem; border-top: 1px solid #ccc; font-size: .8rem; color: #555 }}
footer p {{ margin: 0 }}
@page {{ margin: 18mm }}
@media print {{ body {{ margin: 0 auto; font-size: 11pt }} section + section {{ margin-top: 0 }} }}
</style>
<h1>修改建议 Suggestions</h1>
<main>
"""
_NOTE = "这些建议由模型生成，可能有误。A model made these suggestions, and some will be wrong."


def as_html(lines: Iterable[Line], title: str, language: str = "zh") -> Iterator[str]:
    """Each file has a heading and a printed page of its own. Its edits are numbered, as are their reasons."""
    yield _HEAD.format(title=escape(title), edits=EDIT_STYLE)
    for file, its_lines in groupby(lines, key=lambda line: line.file):
        yield f"<section>\n<h2>{escape(_heading(file))}</h2>\n"
        yield from _essay(its_lines, language)
        yield "</section>\n"
    yield "</main>\n</html>\n"


def marked_edit(edit: Edit) -> str:
    removed = f"<del>{escape(edit.original)}</del>" if edit.original else ""
    return removed + (f"<ins>{escape(edit.replacement)}</ins>" if edit.replacement else "")


def _heading(file: str) -> str:
    """The page is handed to others, who need not see where the file is kept."""
    path = Path(file)
    return "standard input" if file == STDIN else "/".join(path.relative_to(path.anchor).parts[-2:])


def _essay(lines: Iterable[Line], language: str) -> Iterator[str]:
    counts: Counter[str] = Counter()
    waiting: list[Finding] = []
    for line in lines:
        parts = []
        for (kept, edit), finding in zip(stretches(line.correction), (*line.findings, None), strict=True):
            parts.append(escape(kept))
            if edit and finding:
                if not (waiting and waiting[-1] is finding):  # Else it is the rest of an edit across a break.
                    waiting.append(finding)
                    counts[finding.edit.type] += 1
                tip = escape(f"{finding.explanation.reason(language)} ({edit.confidence:.0%})")
                parts.append(f'<span title="{tip}">{marked_edit(edit)}<sup>{counts.total()}</sup></span>')
        yield f"<p>{''.join(parts)}</p>\n"
        if not _goes_on(line.correction.source):
            yield _reasons(waiting, counts.total(), language)
            waiting = []
    yield _reasons(waiting, counts.total(), language)
    totals = " · ".join(f"{label} {counts[kind]}" for kind, label in TYPE_NAMES.items())
    yield f"<footer><p>{totals}</p><p>{_NOTE}</p></footer>\n"


def _goes_on(line: str) -> bool:
    """Whether a line stops inside a sentence, as wrapped ones do. The reasons then wait for its end."""
    text = line.strip()
    return bool(text) and len(text) not in sentence_ends(text + "字")


def _reasons(findings: list[Finding], last: int, language: str) -> str:
    if not findings:
        return ""
    from copygec.grammar.table import POINTS

    items = "".join(
        f"<li>{marked_edit(finding.edit)}<b>{escape(POINTS[finding.explanation.point].title(language))}</b>"
        f"{escape(finding.explanation.reason(language))}"
        for finding in findings
    )
    return f'<ol start="{last - len(findings) + 1}">{items}</ol>\n'
