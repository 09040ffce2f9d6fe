"""`copygec experiment`."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from copygec.cli.extras import need_research_extra
from copygec.errors import InputError

if TYPE_CHECKING:
    from copygec.research.experiment.plan import Variant
    from copygec.research.experiment.schedule import Outcome


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("flags", nargs=-1, metavar="[-- TRAINING_FLAGS]")
@click.option("--size", help="One of the file's [sizes].  [default: the first]")
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="Give a $NAME another value.")
@click.option("--only", multiple=True, metavar="VARIANT", help="Run only this, and what it starts from.")
@click.option("-j", "--jobs", type=click.IntRange(1), default=1, help="How many runs to make at once.")
@click.option("--no-score", is_flag=True, help="Train and search, and leave the scores for later.")
@click.option("--score-only", is_flag=True, help="Score the finished runs; their checkpoints aren't needed.")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the runs and results.  [default: runs/FILE, or runs/FILE-SIZE]",
)
def command(
    file: Path,
    flags: tuple[str, ...],
    size: str | None,
    settings: tuple[str, ...],
    only: tuple[str, ...],
    jobs: int,
    no_score: bool,
    score_only: bool,
    output: Path | None,
) -> None:
    """Train and score the variants of a recipe in a TOML file.

    Run it again to resume. It writes results.md, results.csv and pictures. A failed run makes it exit 1.
    Flags after "--", such as --fp16, are added to every variant's training.
    """
    from copygec.research.experiment.plan import read_plan

    if not all("=" in setting for setting in settings):
        raise click.UsageError("--set takes NAME=VALUE.")
    if no_score and score_only:
        raise click.UsageError("--no-score and --score-only leave nothing to do together.")
    if flags and not flags[0].startswith("-"):
        raise click.UsageError(f"Got unexpected extra argument ({flags[0]})")
    plan = read_plan(file, size, dict(setting.split("=", 1) for setting in settings))
    plan = {name: replace(variant, train=variant.train + flags) for name, variant in plan.items()}
    if unknown := set(only) - plan.keys():
        raise InputError(f"has no variant {min(unknown)}, only: {', '.join(plan)}", file)
    chosen = [variant for variant in plan.values() if variant.name in only or not only]
    _check_files(chosen, file, trains=not score_only)
    from copygec.research.experiment.runs import Runs
    from copygec.research.experiment.schedule import make_all
    from copygec.training.commands import alone_in
    from copygec.training.machine import Node

    output = output or Path("runs", f"{file.stem}-{size}" if size else file.stem)
    node = Node.from_environment()
    if node.total > 1 and jobs > 1:
        raise click.UsageError("Several nodes make one run at a time, so leave out -j.")
    with alone_in(output) if node.is_first else nullcontext():
        outcomes = make_all((lambda *_: None) if score_only else Runs(plan, output, node).make, chosen, jobs)
        has_failed = _list(outcomes) if no_score or not node.is_first else _score(outcomes, output)
    click.get_current_context().exit(has_failed)


def _check_files(variants: list["Variant"], file: Path, trains: bool) -> None:
    """Before hours of training, not after."""
    from copygec.research.experiment.cged import CgedSet
    from copygec.research.experiment.measures import HeldOutSet

    for variant in variants:
        if trains and not Path(variant.data).is_dir():
            raise InputError(f"No such folder; it is the data of {variant.name} in {file}", variant.data)
    scored = [variant for variant in variants if variant.metric != "none"]
    sets = [(each.test, each.metric) for each in scored]
    sets += [(pairs, "chars") for each in scored if (pairs := each.dev or each.alpha_on)]
    for each in {(each.cged_input, each.cged_truth): each for each in scored}.values():
        CgedSet(each)
    for path, metric in dict.fromkeys(sets):
        HeldOutSet(Path(path), metric)
    need_research_extra("matplotlib", *["sentencepiece"] * any(variant.units for variant in variants))


def _list(outcomes: Iterable["Outcome"]) -> bool:
    has_failed = False
    for variant, seed, failure in outcomes:
        click.echo(f"{variant.name}, seed {seed}: {f'failed: {failure}' if failure else 'done'}", err=True)
        has_failed |= bool(failure)
    return has_failed


def _score(outcomes: Iterable["Outcome"], output: Path) -> bool:
    from copygec.research.experiment.curves import draw_curves
    from copygec.research.experiment.results import Result
    from copygec.research.experiment.schedule import scored
    from copygec.research.experiment.score_picture import draw_scores
    from copygec.research.experiment.tables import as_csv, as_markdown

    results: dict[Variant, list[Result]] = {}
    for outcome in outcomes:
        variant, result = outcome[0], scored(outcome, output, results)
        done = (result.unranked or "trained") if result.score is None else f"{result.score:.2f}"
        said = f"failed: {result.failure}" if result.failure else done
        click.echo(f"{variant.name}, seed {result.seed}: {said}", err=True)
        results.setdefault(variant, []).append(result)
        (output / "results.md").write_text(as_markdown(results), "utf-8")
        (output / "results.csv").write_text(as_csv(results), "utf-8")
    draw_curves(results, output / "curves.png")
    draw_scores(results, output / "scores.png")
    click.echo(as_markdown(results), nl=False)
    return any(result.failure for runs in results.values() for result in runs)
