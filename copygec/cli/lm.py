"""`copygec lm`."""

import sys
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from pathlib import Path

import click

from copygec.errors import InputError

_segment = click.option(
    "--segment/--no-segment",
    default=None,
    help="Cut words with jieba, or only at spaces.  [default: jieba if the text looks raw]",
)
_encoding = click.option("--encoding", help="The text's encoding.  [default: detected]")
_corpora = click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
_model = click.argument("model_path", metavar="MODEL")


@click.group()
def command() -> None:
    """Train and query n-gram language models."""


@command.command()
@_corpora
@click.option("--order", type=click.IntRange(1), default=2, show_default=True, help="The n of n-gram.")
@click.option("--unit", type=click.Choice(["word", "char"]), default="word", show_default=True)
@click.option(
    "--smoothing",
    type=click.Choice(["none", "add-one", "kneser-ney"]),
    default="kneser-ney",
    show_default=True,
)
@click.option("-o", "--output", metavar="MODEL", required=True, help="Written as ARPA if it ends in .arpa.")
@_segment
@_encoding
def train(
    corpora: tuple[str, ...],
    order: int,
    unit: str,
    smoothing: str,
    output: str,
    segment: bool | None,
    encoding: str | None,
) -> None:
    """Train a model on files of one sentence a line."""
    from copygec.research.lm.corpus import Corpus
    from copygec.research.lm.kneser_ney import KneserNey
    from copygec.research.lm.model import train
    from copygec.research.lm.storage import save

    if output == "-" or output.lower().endswith((".gz", ".bz2", ".xz")):
        raise InputError("-o takes the name of an uncompressed file, such as model.lm or model.arpa")
    if Path(output).resolve() in {Path(path).resolve() for path in corpora}:
        raise InputError("is both a corpus and the output", output)
    texts = [Corpus.read(path, unit, segment, encoding) for path in corpora]
    for path, text in zip(corpora, texts, strict=True):
        if unit == "word":
            click.echo(f"{path}: words cut {'by jieba' if text.segment else 'at spaces'}", err=True)
    model = train(chain.from_iterable(texts), order, unit, smoothing)
    save(model, output)
    for n in range(1, order + 1):
        fixed = isinstance(model.estimator, KneserNey) and not model.estimator.discounts[n - 1]
        note = " (their counts give no estimate of the discounts, so these are fixed)" if fixed else ""
        click.echo(f"{n}-grams: {model.trie.size(n):,}{note}", err=True)


@command.command()
@_model
@click.argument("text")
@click.option("--exact", is_flag=True, help="Print reduced fractions.")
@_segment
def prob(model_path: str, text: str, exact: bool, segment: bool | None) -> None:
    """Print the probability of each token of a sentence, then of the sentence."""
    from copygec.research.lm.corpus import Corpus
    from copygec.research.lm.measures import factorise
    from copygec.research.lm.storage import load

    try:
        # An ASCII locale leaves an argument's other bytes undecoded. Like a pipe's, they are UTF-8.
        text = text.encode(errors="surrogateescape").decode("utf-8-sig")
    except UnicodeError:
        raise InputError("TEXT is not valid in UTF-8 or the terminal's encoding") from None
    if "\n" in text.strip():
        raise InputError("TEXT is one sentence, but has several lines; `copygec lm perplexity` takes a file")
    model = load(model_path)
    sentence = next(iter(Corpus([text], model.unit, segment)), ())
    factors, product = factorise(model, sentence, exact)
    sys.set_int_max_str_digits(0)  # Python otherwise refuses to print more than 4,300 digits.
    for history, token, probability in factors:
        given = f" | {' '.join(history)}" if history else ""
        click.echo(f"P({token}{given}) = {_number(probability)}")
    click.echo(f"P(sentence) = {_number(product)}")


def _number(value: Fraction | Decimal) -> str:
    if isinstance(value, Fraction):
        return str(value)
    return f"{value:.6g}" if value else "0"


@command.command()
@_model
@_corpora
@_segment
@_encoding
def perplexity(model_path: str, corpora: tuple[str, ...], segment: bool | None, encoding: str | None) -> None:
    """Print a model's perplexity on files of one sentence a line."""
    from copygec.research.lm.corpus import Corpus
    from copygec.research.lm.measures import perplexity
    from copygec.research.lm.storage import load

    model = load(model_path)
    texts = (Corpus.read(path, model.unit, segment, encoding) for path in corpora)
    result = perplexity(model, chain.from_iterable(texts))
    click.echo(f"sentences: {result.sentences}")
    click.echo(f"tokens: {result.tokens}")
    click.echo(f"unknown tokens: {result.unknown}")
    click.echo(f"tokens of probability 0: {result.impossible}")
    click.echo(f"perplexity of known tokens: {result.known:.4f}")
    click.echo(f"perplexity: {result.overall:.4f}")
