"""The HTML report: the tables, and every sentence's edits, in one file that loads nothing."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from string import Template

from copygec.scoring.counts import Comparison
from copygec.scoring.report.explanation import change, verdicts, visible
from copygec.scoring.report.tables import Table, label_columns, tables
from copygec.scoring.resampling import Estimate
from copygec.scoring.score import Score

# A longer name in every row would push the numbers out of sight.
_LONGEST_NAME = 12


def html_report(
    systems: Sequence[tuple[str, Score]], estimates: Mapping[str, Sequence[Estimate]] | None = None
) -> str:
    """A page for named scores. `estimates` holds the result of `bootstrap` for each level."""
    assets = files("copygec.scoring.report")
    page, style, script = (
        assets.joinpath(f"report.{end}").read_text("utf-8") for end in ("html", "css", "js")
    )
    legend = ""
    if any(len(name) > _LONGEST_NAME for name, _ in systems):
        legend = _definitions((f"System {i}", name) for i, (name, _) in enumerate(systems, 1))
        systems = [(f"System {i}", score) for i, (_, score) in enumerate(systems, 1)]
    return Template(page).substitute(
        style=style,
        script=script,
        signature=_text(systems[0][1].signature),
        legend=legend,
        tables="\n".join(map(_table, tables(systems, estimates))),
        systems="".join(f'<option value="{i}">{_text(name)}</option>' for i, (name, _) in enumerate(systems)),
        sentences="\n".join(
            _sentence(sentence, index)
            for index, (_, score) in enumerate(systems)
            for sentence in score.sentences
            if sentence.proposed or sentence.missed
        ),
    )


def _text(text: str) -> str:
    return escape(visible(text))


def _table(table: Table) -> str:
    labels = label_columns(table)
    rows: list[str] = []
    for row in table:
        tag = "td" if rows else "th"
        kinds = ["label"] * labels + ["number"] * (len(row) - labels)
        cells = (
            f'<{tag} class="{kind}">{_text(cell)}</{tag}>' for kind, cell in zip(kinds, row, strict=True)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f'<div class="scroll"><table>{"".join(rows)}</table></div>'


def _definitions(entries: Iterable[tuple[str, str]]) -> str:
    items = (f'<dt>{title}</dt><dd lang="zh">{_text(text)}</dd>' for title, text in entries if text)
    return f"<dl>{''.join(items)}</dl>"


def _sentence(sentence: Comparison, system: int) -> str:
    texts = _definitions([("Source", sentence.source), ("Hypothesis", sentence.hypothesis)])
    edits = "".join(
        f'<li data-type="{edit.type}" data-verdict="{verdict}"><b>{verdict}</b> '
        f'<code>{edit.type} {edit.start}:{edit.end}</code> <span lang="zh">{_text(change(edit))}</span></li>'
        for verdict, edit in verdicts(sentence)
    )
    heading = f"<h3>Sentence {_text(sentence.name)} <small>annotator {sentence.annotator}</small></h3>"
    return f'<article data-system="{system}">{heading}{texts}<ul>{edits}</ul></article>'
