"""`python -m data_prep`: parsing and printing."""

from pathlib import Path

import click

from copygec.errors import InputError
from copygec.store.dictionary import read_dictionary
from copygec.training.prepared import build_dictionary, write_folder
from data_prep.corpora import CORPORA
from data_prep.finding import find_corpora, in_roles, listing
from data_prep.formats import CLEAN_FORMATS, PAIR_FORMATS, TEST_FORMATS, parse_input
from data_prep.pipeline import prepare
from data_prep.repositories import fetch
from data_prep.samples import sample_lines
from data_prep.summary import summarise, summary_lines

_FILE = "[FORMAT:]PATH"
_PATH = click.Path(path_type=Path)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("out_dir", type=click.Path(file_okay=False, path_type=Path))
@click.option("--train", multiple=True, metavar=_FILE, help=f"Pairs: {', '.join(PAIR_FORMATS)}.")
@click.option("--clean", multiple=True, metavar=_FILE, help=f"Correct text: {', '.join(CLEAN_FORMATS)}.")
@click.option("--dev", multiple=True, metavar=_FILE, help="Pairs to validate on. [default: 1% of --train]")
@click.option("--test", multiple=True, metavar=_FILE, help=f"Text to keep out: {', '.join(TEST_FORMATS)}.")
@click.option(
    "--corpora", type=_PATH, metavar="DIR", help="Add the public corpora cloned or laid out in DIR."
)
@click.option("--fetch", "fetches", is_flag=True, help="First clone them into DIR, at their pinned commits.")
@click.option("--dictionary", type=_PATH, metavar="DICT", help="Use an existing model's dict.txt.")
@click.option(
    "--dictionary-size",
    type=click.IntRange(min=1),
    default=4000,
    show_default=True,
    help="The most characters in a new dictionary.",
)
@click.option("--encoding", help="The encoding of your own files. [default: detected]")
@click.option("--show", type=click.IntRange(min=0), default=0, metavar="N", help="Print N records a file.")
def main(
    out_dir: Path,
    train: tuple[str, ...],
    clean: tuple[str, ...],
    dev: tuple[str, ...],
    test: tuple[str, ...],
    corpora: Path | None,
    fetches: bool,
    dictionary: Path | None,
    dictionary_size: int,
    encoding: str | None,
    show: int,
) -> None:
    """Prepare training data in OUT_DIR.

    The options that name files can be repeated. A bare PATH has the first format listed.
    """
    if fetches and not corpora:
        raise click.UsageError("--fetch needs --corpora DIR, the folder to clone into.")
    try:
        if fetches and corpora:
            for line in fetch(corpora, (file for corpus in CORPORA for file in corpus.files_to_fetch())):
                click.echo(line)
        found = find_corpora(corpora) if corpora else {}
        inputs = in_roles(found)
        inputs.train += [parse_input(each, PAIR_FORMATS) for each in train]
        inputs.clean += [parse_input(each, CLEAN_FORMATS) for each in clean]
        inputs.dev += [parse_input(each, PAIR_FORMATS) for each in dev]
        own_tests = [parse_input(each, TEST_FORMATS) for each in test]
        inputs.test += own_tests
        if corpora:
            click.echo("\n".join(listing(found, corpora)) + "\n")
        if not inputs.train and not inputs.clean:
            raise InputError("nothing to train on; give --train, --clean or --corpora")
        entries = read_dictionary(dictionary) if dictionary else None
        if show:  # Nobody should read the public test sets by accident.
            for file in inputs.train + inputs.dev + inputs.clean + own_tests:
                click.echo("\n".join(sample_lines(file, show, encoding)) + "\n")
        data, report = prepare(inputs, encoding)
        entries = entries or build_dictionary(data, dictionary_size)
        manifest = write_folder(out_dir, data, entries, summarise(data, report))
    except InputError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"{report}\n")
    click.echo("\n".join(summary_lines(manifest)))


if __name__ == "__main__":
    main(prog_name="python -m data_prep")
