"""`copygec export`."""

from pathlib import Path
from typing import Any

import click

from copygec.cli.fitting_options import PAIRS, fitting_options, watch


@click.command()
@click.argument("checkpoint")
@click.argument("dev", type=PAIRS)
@click.argument("out_dir", type=click.Path(file_okay=False, path_type=Path))
@click.option("--with", "others", multiple=True, metavar="CHECKPOINT", help="Another member of an ensemble.")
@fitting_options
def command(checkpoint: str, dev: Path, out_dir: Path, others: tuple[str, ...], **options: Any) -> None:
    """Fit a model's judge and threshold, and write it out for use.

    CHECKPOINT is a file or a run's folder. DEV has lines of source, tab, references, as prepared data's
    dev.tsv does. OUT_DIR gets model.pt, dict.txt and model.json.
    """
    from copygec.correction.calibrating import Development, export_judged

    text = Development.read(dev, options.pop("also"), options.pop("native"))
    found = export_judged([checkpoint, *others], out_dir, text, watch=watch, **options)
    click.echo("\n".join(found.lines()))
