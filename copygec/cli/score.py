"""`copygec score`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click
from click.core import ParameterSource

from copygec.errors import InputError

if TYPE_CHECKING:
    from copygec.scoring import Estimate, Score
    from copygec.scoring.inputs import TextFile

# The options that belong to some metrics only.
_OPTIONS = {
    "maxmatch": ["raw", "beta", "max_unchanged_words", "ignore_whitespace_casing"],
    "chars": ["beta", "ignore_width"],
    "cged": ["source"],
    "sentences": ["ignore_width"],
}


@click.command("score")
@click.argument("hypotheses", metavar="HYP...", nargs=-1, required=True)
@click.argument("reference", metavar="REF")
@click.option("--metric", type=click.Choice(list(_OPTIONS)), default="maxmatch", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each system.")
@click.option("--raw", is_flag=True, help="maxmatch: HYP isn't cut into words.")
@click.option("--beta", default=0.5, show_default=True, help="maxmatch, chars: the weight of recall in F.")
@click.option(
    "--max-unchanged-words",
    type=click.IntRange(0),
    default=2,
    show_default=True,
    help="maxmatch: the most kept words in an edit.",
)
@click.option("--ignore-whitespace-casing", is_flag=True, help="maxmatch: drop edits of spaces or case.")
@click.option(
    "--ignore-width",
    is_flag=True,
    help="chars, sentences: a change of a mark's width is no change, where the references make none.",
)
@click.option("--source", metavar="FILE", help="cged: the task's input, if HYP holds corrected sentences.")
@click.option(
    "--bootstrap",
    "samples",
    type=click.IntRange(0),
    metavar="N",
    help="Samples for intervals and the paired test.  [default: 1000 for several systems, or else 0]",
)
@click.option("--seed", default=0, show_default=True, help="Of the bootstrap.")
@click.option("--explain", is_flag=True, help="List each sentence's matched, missed and spurious edits.")
@click.option("--html", metavar="FILE", help="Write the tables and the edits as one page.")
@click.option("--encoding", help="Of the files.  [default: detected]")
def command(
    hypotheses: Sequence[str],
    reference: str,
    metric: str,
    as_json: bool,
    samples: int | None,
    seed: int,
    explain: bool,
    html: str | None,
    encoding: str | None,
    **options: Any,
) -> None:
    """Score systems' corrections against a reference.

    \b
    maxmatch   by word, as in NLPCC2018 and CoNLL-2014. REF is M2.
    chars      by character, as in MuCGEC. REF is M2, or lines of id, source and references split by tabs.
    cged       the levels of the CGED tasks. REF is a truth file.
    sentences  by sentence and by character, as in SIGHAN spelling papers. REF is as for chars.

    Several systems make one table, and each is tested against the first.
    """
    from copygec.scoring import bootstrap, html_report
    from copygec.scoring.counts import check_beta
    from copygec.scoring.inputs import TextFile
    from copygec.scoring.outputs import unlike_sources
    from copygec.scoring.report import explanation, tables
    from copygec.text.files import atomic_path

    context = click.get_current_context()
    for name in sorted(options.keys() - _OPTIONS[metric]):
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise InputError(f"--{name.replace('_', '-')} doesn't apply to --metric {metric}")
    check_beta(options["beta"])
    inputs = (*hypotheses, reference, options["source"])
    if html and Path(html).resolve() in {Path(path).resolve() for path in inputs if path}:
        raise InputError("the report would overwrite this input", html)

    options = {name: options[name] for name in _OPTIONS[metric]}
    if options.get("source"):
        options["source"] = TextFile.read(options["source"], encoding)
    gold = TextFile.read(reference, encoding)
    systems = [(path, _score(metric, TextFile.read(path, encoding), gold, options)) for path in hypotheses]
    for name, score in systems:
        if note := unlike_sources(score.sentences):
            click.echo(f"copygec: warning: {name}: {note}", err=True)
    scores = [score for _, score in systems]
    samples = 1000 * (len(systems) > 1) if samples is None else samples
    levels = scores[0].by_sentence if samples else {}
    estimates = {level: bootstrap(scores, level=level, samples=samples, seed=seed) for level in levels}

    if html:
        with atomic_path(html) as path:
            path.write_text(html_report(systems, estimates), "utf-8")
    for name, score in systems if explain else ():
        click.echo(f"System {explanation.visible(name)}\n", err=as_json)
        for sentence in score.sentences:
            if sentence.proposed or sentence.missed:
                click.echo(explanation.explain(sentence), err=as_json)
    if as_json:
        for index, (name, score) in enumerate(systems):
            click.echo(json.dumps(_record(name, score, {level: e[index] for level, e in estimates.items()})))
    else:
        for table in tables.tables(systems, estimates):
            click.echo(tables.as_text(table))
        if samples:
            click.echo(f"Bootstrap: {samples} samples, seed {seed}; p is two-sided, against the first system")
        for signature in dict.fromkeys(score.signature for score in scores):
            click.echo(f"Signature: {signature}")


def _score(metric: str, output: "TextFile", reference: "TextFile", options: dict[str, Any]) -> "Score":
    from copygec.scoring import score_cged, score_chars, score_maxmatch, score_sentences
    from copygec.scoring.cged.diagnoses import parse_cged
    from copygec.scoring.cged.inputs import cged_inputs
    from copygec.scoring.inputs import blame
    from copygec.scoring.maxmatch.inputs import maxmatch_inputs
    from copygec.scoring.text_inputs import text_inputs

    if metric == "maxmatch":
        lines, gold = maxmatch_inputs(output, reference, options["raw"])
        with blame(output.path):
            return score_maxmatch(lines, gold, **options)
    if metric == "cged":
        units, sources = cged_inputs(output, options["source"])
        truth = parse_cged(reference.lines, reference.path)
        with blame(output.path):
            score = score_cged(units, truth, sources)
        absent, unknown = len(truth.keys() - units.keys()), len(units.keys() - truth.keys())
        if absent or unknown:
            note = f"ids of the truth that it lacks: {absent}; ids that the truth lacks: {unknown}"
            click.echo(f"copygec: note: {output.path}: {note}", err=True)
        return score
    outputs, references = text_inputs(output, reference, need_text=metric == "sentences")
    with blame(output.path):
        if metric == "chars":
            return score_chars(outputs, references, **options)
        return score_sentences(cast(Sequence[str], outputs), references, by_character=True, **options)


def _record(name: str, score: "Score", estimates: Mapping[str, "Estimate"]) -> dict[str, Any]:
    record = {"system": name, **score.as_dict()}
    for level, (low, high, p_value) in estimates.items():
        resampled = {"interval": [low, high], "p_value": p_value}
        record.get("levels", {}).get(level, {}).update(resampled)
        if level == score.main_level:
            record.update(resampled)
    return record
