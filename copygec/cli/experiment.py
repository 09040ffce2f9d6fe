"""`copygec experiment`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from copygec.cli.extras import need_research_extra
from copygec.errors import InputError


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--size", help="One of the file's [sizes].  [default: the first]")
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="Give a $NAME another value.")
@click.option("--only", multiple=True, metavar="VARIANT", help="Run only this, and what it starts from.")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the runs and results.  [default: runs/FILE, or runs/FILE-SIZE]",
)
def command(
    file: Path, size: str | None, settings: tuple[str, ...], only: tuple[str, ...], output: Path | None
) -> None:
    """Train and score the variants of a recipe in a TOML file.

    Run it again to resume. It writes results.md, results.csv and curves.png. A failed run makes it exit 1.
    """
    from copygec.experiment.measures import HeldOutSet
    from copygec.experiment.plan import Variant, read_plan

    if not all("=" in setting for setting in settings):
        raise click.UsageError("--set takes NAME=VALUE.")
    plan = read_plan(file, size, dict(setting.split("=", 1) for setting in settings))
    if unknown := set(only) - plan.keys():
        raise InputError(f"has no variant {min(unknown)}, only: {', '.join(plan)}", file)
    chosen = [variant for variant in plan.values() if variant.name in only or not only]
    for variant in chosen:  # Before hours of training, not after.
        if not Path(variant.data).is_dir():
            raise InputError(f"No such folder; it is the data of {variant.name} in {file}", variant.data)
    for test, metric in dict.fromkeys((each.test, each.metric) for each in chosen if each.metric != "none"):
        HeldOutSet(Path(test), metric)
    need_research_extra("matplotlib", "sentencepiece")
    from copygec.experiment.commands import RunFailed
    from copygec.experiment.curves import draw_curves
    from copygec.experiment.runs import Result, Runs
    from copygec.experiment.tables import as_csv, as_markdown

    output = output or Path("runs", f"{file.stem}-{size}" if size else file.stem)
    runs = Runs(plan, output)
    results: dict[Variant, list[Result]] = {}
    with _alone_in(output):
        for variant in chosen:
            for seed in variant.seeds:
                click.echo(f"{variant.name}, seed {seed}: ", nl=False, err=True)
                try:
                    result = runs.result(variant, seed)
                    click.echo("trained" if result.score is None else f"{result.score:.2f}", err=True)
                except (RunFailed, InputError, OSError) as error:
                    result = Result(seed, failure=str(error))
                    click.echo(f"failed: {error}", err=True)
                results.setdefault(variant, []).append(result)
                (output / "results.md").write_text(as_markdown(results), "utf-8")
                (output / "results.csv").write_text(as_csv(results), "utf-8")
        draw_curves(results, output / "curves.png")
    click.echo(as_markdown(results), nl=False)
    click.get_current_context().exit(any(result.failure for each in results.values() for result in each))


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    import fcntl

    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                "another experiment, or a training that it started, is running here", folder
            ) from None
        os.set_inheritable(lock.fileno(), True)
        yield
