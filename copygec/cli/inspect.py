"""`copygec inspect`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from copygec.cli.extras import need_research_extra
from copygec.cli.model_options import machine_options
from copygec.cli.streams import open_output
from copygec.errors import InputError
from copygec.store.shipped import DEFAULT_MODEL
from copygec.text.files import read_lines

if TYPE_CHECKING:
    from copygec.correction.inspection import Inspection

    Inspect = Callable[[list[str]], Iterator[Inspection]]

_KINDS = [".png", ".svg", ".pdf"]


@click.command()
@click.argument("sentence", required=False)
@click.option("--file", help="Print the mean α over this text, instead of drawing.")
@click.option("--model", default=DEFAULT_MODEL, show_default=True, metavar="NAME_OR_PATH")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="attention.png",
    show_default=True,
    help=f"The picture: {', '.join(_KINDS)}.",
)
@click.option("--font", type=click.Path(exists=True, dir_okay=False), help="A font file with Chinese in it.")
@click.option("--encoding", help="Of --file.  [default: detected]")
@machine_options
def command(
    sentence: str | None,
    file: str | None,
    model: str,
    output: Path,
    font: str | None,
    encoding: str | None,
    **machine: Any,
) -> None:
    """Draw a sentence's attentions, α and error probabilities."""
    if (sentence is None) == (file is None):
        raise click.UsageError("Give one of SENTENCE and --file.")
    inspect = partial(_inspect, model, machine)
    if file is None:
        _draw(sentence or "", inspect, output, font)
    else:
        _mean_alpha(file, inspect, encoding)


def _draw(sentence: str, inspect: "Inspect", output: Path, font: str | None) -> None:
    from copygec.correction.passage import LONGEST_PIECE

    sentence = "".join(sentence.split())
    if not 0 < len(sentence) <= LONGEST_PIECE:
        raise InputError(f"the sentence has {len(sentence)} characters; a picture takes 1 to {LONGEST_PIECE}")
    if output.suffix.lower() not in _KINDS:
        raise InputError(f"the picture's name must end in one of {', '.join(_KINDS)}", output)
    need_research_extra("matplotlib")
    from copygec.output.attention import draw_attention
    from copygec.output.fonts import chinese_font

    if not (family := chinese_font([font] if font else None)):
        cause = "not a font with Chinese characters" if font else "no installed font has Chinese characters"
        raise InputError(
            f"{cause}; install one, such as Debian's fonts-noto-cjk, or name one with --font", font
        )
    (found,) = inspect([sentence])
    with open_output(output) as stream:
        draw_attention(found, family, stream, output.suffix[1:].lower())
    click.echo(f"{found.output}\nmean α {found.alpha.mean():.3f}; the picture is in {output}")


def _mean_alpha(file: str, inspect: "Inspect", encoding: str | None) -> None:
    from copygec.correction.passage import Passage

    sentences = [
        piece.text for line in read_lines(file, encoding) for piece in Passage(line, 0, False).pieces
    ]
    if not sentences:
        raise InputError("holds no Chinese text", file)
    alphas = [alpha for found in inspect(sentences) for alpha in found.alpha.tolist()]
    click.echo(
        f"mean α {sum(alphas) / len(alphas):.3f} over {len(alphas)} steps of {len(sentences)} sentences"
    )


def _inspect(model: str, machine: dict[str, Any], sentences: Iterable[str]) -> Iterator["Inspection"]:
    from copygec.correction.inspection import inspect
    from copygec.store.loading import load_ensemble

    return inspect(load_ensemble([model], **machine).networks, sentences)
