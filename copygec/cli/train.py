"""`copygec train`."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click


@click.command()
@click.argument("recipe")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("flags", nargs=-1, metavar="[-- TRAINING_FLAGS]")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the stages, and for the model.",
)
def command(recipe: str, data: Path, flags: tuple[str, ...], output: Path) -> None:
    """Train a model by a recipe, and leave it in OUTPUT/model.

    RECIPE is a TOML file, or tiny, small, base or paper. DATA is a folder of prepared data. Run it again to
    resume. Flags after "--" go to fairseq-train in every stage.
    """
    from copygec.correction.search.quiet_import import import_plugin
    from copygec.training.commands import alone_in
    from copygec.training.machine import Node
    from copygec.training.recipe import read_recipe
    from copygec.training.stages import Stages

    if flags and not flags[0].startswith("-"):
        raise click.UsageError(f"Got unexpected extra argument ({flags[0]})")
    say, node = partial(click.echo, err=True), Node.from_environment()
    stages = Stages(read_recipe(recipe), data, output, flags, node)
    import_plugin("copygec.models")
    from copygec.plugin.checking import check_training

    stages.check(check_training)
    with alone_in(output) if node.is_first else nullcontext():
        checkpoint = stages.make(say)
        if node.is_first:
            stages.export(checkpoint, say)
            say(f"Use it with: copygec correct --model {output / 'model'}")
