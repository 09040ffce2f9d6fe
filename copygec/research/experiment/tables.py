"""An experiment's results as Markdown and CSV."""

import csv
import io
from collections.abc import Sequence
from statistics import fmean, stdev

from copygec.research.experiment.plan import Variant
from copygec.research.experiment.results import Result, Results

_HEADINGS = ["variant", "metric", "runs", "failed", "mean", "deviation", "best", "published"]
_HEADINGS += ["perplexity", "parameters", "minutes"]
# These follow where any run has them. Each is a field of Result, with its decimal places.
_MEANS = {"precision": 2, "recall": 2, "threshold": 2, "unthresholded": 2, "correct_changed": 1}
_MEANS |= {"alpha_correct": 3, "alpha_faulty": 3}


def _mean(results: Sequence[Result], name: str, places: int) -> str:
    values = [value for result in results if (value := getattr(result, name)) is not None]
    return f"{fmean(values):.{places}f}" if values else ""


def _row(variant: Variant, results: Sequence[Result]) -> dict[str, str]:
    done = [result for result in results if not result.failure]
    scores = [result.score for result in done if result.score is not None]
    cged = [result.cged for result in done if result.cged]
    cells = [
        variant.name,
        variant.metric,
        str(len(done)),
        str(len(results) - len(done)),
        _mean(done, "score", 2),
        f"{stdev(scores):.2f}" if len(scores) > 1 else "",
        f"{max(scores):.2f}" if scores else "",
        f"{variant.published:.2f}" if variant.published else "",
        _mean(done, "perplexity", 2),
        str(done[0].parameters) if done else "",
        f"{fmean(result.seconds for result in done) / 60:.1f}" if done else "",
    ]
    return {
        **dict(zip(_HEADINGS, cells, strict=True)),
        "updates": " ".join(dict.fromkeys(str(result.updates) for result in done if result.updates)),
        "against": variant.against,
        "p": " ".join(f"{result.p_value:.3f}" for result in done if result.p_value is not None),
        **{name: _mean(done, name, places) for name, places in _MEANS.items()},
        "published_alpha": variant.published_alpha,
        **{name: f"{fmean(each[name] for each in cged):.2f}" for name in next(iter(cged), {})},
    }


def _table(results: Results) -> list[list[str]]:
    rows = list(map(_row, results, results.values()))
    names = dict.fromkeys(name for row in rows for name in row)
    headings = [name for name in names if name in _HEADINGS or any(row.get(name) for row in rows)]
    return [headings, *([row.get(name, "") for name in headings] for row in rows)]


def as_csv(results: Results) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_table(results))
    return text.getvalue()


def as_markdown(results: Results) -> str:
    headings, *rows = _table(results)
    table = "".join(f"| {' | '.join(row)} |\n" for row in [headings, ["---"] * len(headings), *rows])
    for title, cause in ("These runs aren't ranked", "unranked"), ("These runs failed", "failure"):
        lines = [
            f"    {variant.name}, seed {result.seed}: {said}\n"  # Indented, so that it stays text.
            for variant, runs in results.items()
            for result in runs
            if (said := getattr(result, cause))
        ]
        table += f"\n{title}:\n\n{''.join(lines)}" if lines else ""
    return table
