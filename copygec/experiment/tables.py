"""An experiment's results as Markdown and CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev

from copygec.experiment.plan import Variant
from copygec.experiment.runs import Result

Results = Mapping[Variant, Sequence[Result]]

_HEADINGS = ["variant", "metric", "runs", "failed", "mean", "deviation", "best", "published"]
_HEADINGS += ["perplexity", "parameters", "minutes"]


def _row(variant: Variant, results: Sequence[Result]) -> list[str]:
    done = [result for result in results if not result.failure]
    scores = [result.score for result in done if result.score is not None]
    perplexities = [result.perplexity for result in done if result.perplexity is not None]
    return [
        variant.name,
        variant.metric,
        str(len(done)),
        str(len(results) - len(done)),
        f"{fmean(scores):.2f}" if scores else "",
        f"{stdev(scores):.2f}" if len(scores) > 1 else "",
        f"{max(scores):.2f}" if scores else "",
        f"{variant.published:.2f}" if variant.published else "",
        f"{fmean(perplexities):.2f}" if perplexities else "",
        str(done[0].parameters) if done else "",
        f"{fmean(result.seconds for result in done) / 60:.1f}" if done else "",
    ]


def as_csv(results: Results) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_HEADINGS, *map(_row, results, results.values())])
    return text.getvalue()


def as_markdown(results: Results) -> str:
    rows = [_HEADINGS, ["---"] * len(_HEADINGS), *map(_row, results, results.values())]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    failures = "".join(
        f"    {variant.name}, seed {result.seed}: {result.failure}\n"  # Indented, so that it stays text.
        for variant, runs in results.items()
        for result in runs
        if result.failure
    )
    return f"{table}\nThese runs failed:\n\n{failures}" if failures else table
