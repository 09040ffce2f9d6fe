"""`copygec parse`."""

from pathlib import Path

import click

from copygec.cli.extras import need_research_extra
from copygec.research.recurrent.parsing.arguments import Lexicon
from copygec.research.recurrent.parsing.questions import read_misspellings
from copygec.store.shipped import find_checkpoint
from copygec.text.files import STDIN, read_lines

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("model")
@click.argument("question", required=False)
@click.option("--lexicon", type=_FILE, help="Lines of an entity, its type and its constant, split by tabs.")
@click.option("--misspellings", type=_FILE, help="Lines of a misspelt word, a tab and its correction.")
def command(model: str, question: str | None, lexicon: Path | None, misspellings: Path | None) -> None:
    """Print the logical form of a question, or of each line of standard input.

    MODEL is a checkpoint or a run's folder, trained with --task copygec_parsing.
    """
    from copygec.correction.search.quiet_import import import_plugin

    need_research_extra("nltk")
    checkpoint = find_checkpoint(model)
    entities = Lexicon.read(lexicon) if lexicon else Lexicon({})
    spellings = read_misspellings(misspellings) if misspellings else {}
    import_plugin("copygec.models")
    from copygec.research.recurrent.parser import Parser

    parser = Parser(checkpoint, entities, spellings)
    for line in read_lines(STDIN) if question is None else [question]:
        click.echo(parser.parse(line))
