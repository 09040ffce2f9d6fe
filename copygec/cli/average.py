"""`copygec average`."""

from pathlib import Path

import click

from copygec.store.shipped import find_checkpoint


@click.command()
@click.argument("checkpoints", metavar="CHECKPOINT...", nargs=-1, required=True)
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def command(checkpoints: tuple[str, ...], output: Path) -> None:
    """Average the weights of checkpoints from one run."""
    from copygec.store.averaging import average

    average([find_checkpoint(name) for name in checkpoints], output)
