"""`copygec judge`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from copygec.cli.fitting_options import PAIRS, fitting_options, watch
from copygec.errors import InputError
from copygec.store.manifest import MANIFEST, read_manifest


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("dev", type=PAIRS)
@fitting_options
def command(
    folder: Path, dev: Path, also: tuple[Path, ...], native: tuple[Path, ...], **options: Any
) -> None:
    """Fit an exported model's judge and threshold again, in place.

    FOLDER is a model's, and only its model.json changes. DEV has lines of source, tab, references, as
    prepared data's dev.tsv does.
    """
    from copygec.correction.calibrating import TOO_FEW, Development, calibrate

    if not (folder / MANIFEST).exists():
        raise InputError(f"has no {MANIFEST}; `copygec export` makes a model of a checkpoint", folder)
    manifest = read_manifest(folder / MANIFEST)
    found = calibrate([folder.resolve()], Development.read(dev, also, native), watch=watch, **options)
    if not found.judge:
        raise InputError(f"{TOO_FEW}, so the model was left as it is", dev)
    replace(manifest, threshold=found.threshold, judge=found.stored_judge).write(folder)
    click.echo("\n".join(found.lines()))
