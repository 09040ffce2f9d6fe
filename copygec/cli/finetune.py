"""`copygec finetune`."""

import shlex
from functools import partial
from pathlib import Path

import click

from copygec.errors import InputError
from copygec.store.shipped import DEFAULT_MODEL

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("pairs", type=_FILE)
@click.argument("flags", nargs=-1, metavar="[-- TRAINING_FLAGS]")
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="The new model."
)
@click.option(
    "--model", default=DEFAULT_MODEL, show_default=True, metavar="NAME_OR_PATH", help="To start from."
)
@click.option("--dev", type=_FILE, help="Pairs to judge by.  [default: a tenth of PAIRS]")
@click.option(
    "--bert",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder to read the model's BERT from, in place of the hub.",
)
@click.option(
    "--trust-columns", is_flag=True, help="Go on even if the model takes the columns to be swapped."
)
@click.option("--encoding", help="Of PAIRS and --dev.  [default: detected]")
def command(
    pairs: Path,
    flags: tuple[str, ...],
    output: Path,
    model: str,
    dev: Path | None,
    bert: Path | None,
    trust_columns: bool,
    encoding: str | None,
) -> None:
    """Teach a model your own pairs, without its forgetting the rest.

    PAIRS has lines of a sentence, a tab and its correction. The output is a folder that --model takes.
    Run it again to resume. Flags after "--", such as --lr 1e-4, go to fairseq-train.
    """
    from copygec.text.table import Record
    from copygec.training.finetuning.pairs import check_enough, hold_out, usable_pairs

    say = partial(click.echo, err=True)

    def read(path: Path) -> list[Record]:
        records, notes = usable_pairs(path, encoding)
        for note in notes:
            say(f"{path}: {note}")
        return records

    if flags and not flags[0].startswith("-"):
        raise click.UsageError(f"Got unexpected extra argument ({flags[0]})")
    tables = {path: read(path) for path in (pairs, dev) if path}
    check_enough(tables[pairs], pairs)
    train, held_out = (tables[pairs], tables[dev]) if dev else hold_out(tables[pairs], pairs)
    from copygec.training.commands import RunFailed
    from copygec.training.finetuning.finetune import check_columns, check_output, finetune

    check_output(output)
    if not trust_columns:
        check_columns(model, tables, bert)
    try:
        outcome = finetune(model, train, held_out, output, bert, flags, say)
    except RunFailed as error:
        raise InputError(f"training failed: {str(error).removeprefix('copygec: ')}") from None
    click.echo("\n".join(outcome.lines))
    if outcome.is_better:
        say(f"Use it with: copygec correct --model {shlex.quote(str(output))}")
    else:
        say(
            f"The new model in {output} is no better than {model} on your {len(held_out)} held-out pairs. "
            f"Keep using {model}, and try again with more pairs."
        )
