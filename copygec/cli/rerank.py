"""`copygec rerank`."""

from pathlib import Path

import click

from copygec.cli.streams import open_output
from copygec.errors import InputError

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("language_model", metavar="LM")
@click.argument("nbest")
@click.option("--weight", type=click.FloatRange(0, 1000), help="Of the language model.")
@click.option(
    "--tune",
    type=(_FILE, _FILE),
    metavar="DEV_NBEST DEV",
    help="Choose the weight on this list; DEV has lines of source, tab, references.",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False), help="Write to this file.")
@click.option("--encoding", help="Of the n-best lists.  [default: detected]")
def command(
    language_model: str,
    nbest: str,
    weight: float | None,
    tune: tuple[Path, Path] | None,
    output: str | None,
    encoding: str | None,
) -> None:
    """Choose from each n-best list with an n-gram model.

    NBEST is what fairseq-generate or fairseq-interactive printed with --nbest. LM is from `copygec lm train`.
    """
    from copygec.research.lm.nbest import read_nbest
    from copygec.research.lm.reranking import Reranker
    from copygec.research.lm.storage import load
    from copygec.text.table import read_pairs

    if (weight is None) == (tune is None):
        raise click.UsageError("Give one of --weight and --tune.")
    lists, model = read_nbest(nbest, encoding), load(language_model)
    if tune:
        dev_lists, records = read_nbest(tune[0], encoding), list(read_pairs(tune[1]))
        if len(dev_lists) != len(records):
            raise InputError(f"has {len(dev_lists)} sentences, but {tune[1]} has {len(records)}", tune[0])
        table = Reranker(dev_lists, model).sweep(records)
        weight = max(table, key=table.__getitem__)
        click.echo(f"weight {weight}: dev F0.5 {100 * table[0]:.2f} -> {100 * table[weight]:.2f}", err=True)
    with open_output(output) as stream:
        stream.writelines(f"{line}\n".encode() for line in Reranker(lists, model).best(weight or 0))
