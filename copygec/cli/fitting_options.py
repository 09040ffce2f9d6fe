"""The arguments that `copygec export` and `copygec judge` share."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from copygec.cli.model_options import machine_options
from copygec.cli.streams import with_progress

PAIRS = click.Path(exists=True, dir_okay=False, path_type=Path)


def fitting_options(command: Callable[..., Any]) -> Callable[..., Any]:
    also = click.option(
        "--also",
        multiple=True,
        type=PAIRS,
        metavar="PAIRS",
        help="More of learners' pairs to fit the judge on.",
    )
    native = click.option(
        "--native",
        multiple=True,
        type=PAIRS,
        metavar="PAIRS",
        help="Native writers' pairs to fit it on, so that it is warier of text like theirs.",
    )
    most_changed = click.option(
        "--most-changed",
        type=click.FloatRange(0, 1),
        default=0.1,
        show_default=True,
        help="The largest share of DEV's correct records that the model may change.",
    )
    return most_changed(also(native(machine_options(command))))


def watch(sentences: Iterator[Any]) -> Iterator[Any]:
    return with_progress(sentences, sys.stderr.isatty())
