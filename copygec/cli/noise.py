"""`copygec noise`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from copygec.cli.streams import open_output
from copygec.errors import InputError
from copygec.store.dictionary import read_characters
from copygec.training.noise.rates import NoiseRates
from copygec.training.prepared import check_format, clean_text_path, read_sentences


def _rate_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for rate in reversed(fields(NoiseRates)):
        flag = "--" + rate.name.replace("_", "-")
        text = rate.metadata["help"].capitalize() + "."
        command = click.option(flag, type=float, default=rate.default, show_default=True, help=text)(command)
    return command


@click.command()
@click.argument("clean", default="-", type=click.Path(exists=True, allow_dash=True))
@click.option("-o", "--output", type=click.Path(dir_okay=False), help="Write to this file.")
@click.option("--seed", default=1, show_default=True, help="As given to fairseq-train.")
@click.option(
    "--epoch", type=click.IntRange(1), default=1, show_default=True, help="The epoch whose noise to show."
)
@click.option("--encoding", help="The text's encoding.  [default: detected]")
@_rate_options
def command(
    clean: str, output: str | None, seed: int, epoch: int, encoding: str | None, **rates: float
) -> None:
    """Write pairs of noised sentence, tab, clean sentence.

    CLEAN is a folder of prepared data, and the pairs are then those that denoising makes of clean.txt.
    It may also be a file of sentences, whose own characters serve as the dictionary.
    """
    from copygec.training.noise.generator import Noise

    path = Path(clean)
    is_prepared = path.is_dir()
    if is_prepared:
        check_format(path)
    elif rates["noise_mined"]:
        raise click.UsageError("--noise-mined needs a folder of prepared data, with its train.tsv.")
    text = clean_text_path(path, "train") if is_prepared else clean
    sentences = list(read_sentences(text, encoding))
    if not sentences:
        raise InputError("holds no sentences", text)
    if tabbed := next((sentence for sentence in sentences if "\t" in sentence.source), None):
        raise InputError("holds a tab; expected one clean sentence a line", text, tabbed.line)
    if is_prepared:
        characters = read_characters(path / "dict.txt")
    else:
        counts = Counter(c for sentence in sentences for c in sentence.source if not c.isspace())
        characters = [character for character, _ in counts.most_common()]
    noise = Noise(NoiseRates(**rates), seed, characters, path / "train.tsv")
    with open_output(output) as stream:
        for sentence in sentences:
            stream.write(f"{noise(sentence.source, epoch, sentence.line)}\t{sentence.source}\n".encode())
