"""The options that choose and set up a corrector, shared by the commands that load one."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from copygec.cli.rule_options import kept_words, read_rules, rule_options
from copygec.cli.settings import settings_options
from copygec.store.shipped import DEFAULT_MODEL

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
        help="Correct the output again, up to N times in all.  [default: 2, or 1 with --quick or no judge]",
    ),
    click.option(
        "--beam",
        type=click.IntRange(1, 100),
        help="Use fairseq's beam search of this width, which is far slower.",
    ),
    click.option(
        "--quick", is_flag=True, help="Read each sentence only once, which is faster and finds a little less."
    ),
]
_MACHINE_OPTIONS = [
    click.option(
        "--device",
        default="auto",
        help="cpu, cuda, cuda:1 and so on.  [default: a GPU that works, or else the CPU]",
    ),
    click.option(
        "--precision",
        type=click.Choice(["auto", "float32", "bfloat16", "int8"]),
        default="auto",
        help="The number format of BERT's matrices.  [default: the device's fastest]",
    ),
    click.option(
        "--bert",
        type=click.Path(exists=True, file_okay=False),
        metavar="FOLDER",
        help="Read the model's BERT from here, and not from the Hugging Face hub.",
    ),
]


def machine_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_MACHINE_OPTIONS):
        command = option(command)
    return command


def model_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = machine_options(command)
    for option in reversed(_OPTIONS):
        command = option(command)
    return settings_options(rule_options(command))


def load_corrector(
    model: tuple[str, ...], keep: Any, glossary: Any, rules: Any, only: Any, ignore: Any, **loading: Any
) -> "Corrector":
    from copygec.correction.corrector import Corrector

    chosen = read_rules(glossary, rules, only, ignore)
    return Corrector.load(model, keep=kept_words(keep), **loading).with_rules(**chosen)
