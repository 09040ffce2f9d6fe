"""The options that choose and set up a corrector, shared by the commands that load one."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from copygec.correction.shipped import DEFAULT_MODEL

if TYPE_CHECKING:
    from copygec.correction.corrector import Corrector

_OPTIONS = [
    click.option(
        "--model",
        multiple=True,
        default=[DEFAULT_MODEL],
        metavar="NAME_OR_PATH",
        help=f"A shipped model or a checkpoint; repeat for an ensemble.  [default: {DEFAULT_MODEL}]",
    ),
    click.option(
        "--threshold",
        type=click.FloatRange(0, 1),
        help="Leave out edits less confident than this.  [default: the model's own]",
    ),
    click.option(
        "--rounds",
        type=click.IntRange(1, 10),
        default=1,
        help="Correct the output again, up to N times in all.",
    ),
    click.option(
        "--keep",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A file of words never to change, one a line, in UTF-8.",
    ),
    click.option(
        "--beam",
        type=click.IntRange(1, 100),
        help="Use fairseq's beam search of this width, which is far slower.",
    ),
]


def model_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def load_corrector(
    model: tuple[str, ...], threshold: float | None, rounds: int, keep: Path | None, beam: int | None
) -> "Corrector":
    from copygec.correction.corrector import Corrector
    from copygec.text.files import read_lines

    words = [line.strip() for line in read_lines(keep)] if keep else []
    return Corrector.load(model, threshold=threshold, rounds=rounds, keep=words, beam=beam)
