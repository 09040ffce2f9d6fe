"""`copygec export`."""

import sys
from pathlib import Path
from typing import Any

import click

from copygec.cli.model_options import machine_options
from copygec.cli.streams import with_progress
from copygec.errors import InputError
from copygec.text.table import read_pairs


@click.command()
@click.argument("checkpoint")
@click.argument("dev", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("out_dir", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--most-changed",
    type=click.FloatRange(0, 1),
    default=0.1,
    show_default=True,
    help="The largest share of DEV's correct records that the model may change.",
)
@click.option("--with", "others", multiple=True, metavar="CHECKPOINT", help="Another member of an ensemble.")
@machine_options
def command(
    checkpoint: str, dev: Path, out_dir: Path, most_changed: float, others: tuple[str, ...], **machine: Any
) -> None:
    """Choose a model's threshold, and write it out for use.

    CHECKPOINT is a file or a run's folder. DEV has lines of source, tab, references, as prepared data's
    dev.tsv does. OUT_DIR gets model.pt, dict.txt and model.json.
    """
    from copygec.correction.corrector import Corrector
    from copygec.correction.tuning import as_lines, choose, sweep
    from copygec.store.export import export

    models = [checkpoint, *others]
    records = list(read_pairs(dev))
    if not records:
        raise InputError("holds no pairs", dev)
    found = Corrector.load(models, threshold=0, **machine).correct_many(record.source for record in records)
    table = sweep(list(with_progress(found, sys.stderr.isatty())), [record.references for record in records])
    threshold = choose(table, most_changed)
    export(models, out_dir, threshold, machine["bert"])
    click.echo("\n".join(as_lines(table, threshold, "stored")))
