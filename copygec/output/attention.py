"""A picture of one sentence's two attentions, with α and the error probabilities beside them."""

from typing import TYPE_CHECKING, BinaryIO

from matplotlib import rc_context
from matplotlib.figure import Figure

from copygec.output.fonts import families

if TYPE_CHECKING:
    from copygec.correction.inspection import Inspection

_END = "end"
_CELL, _BARS = 0.27, 1.0  # In inches.


def draw_attention(found: "Inspection", font: str, file: BinaryIO, kind: str) -> None:
    source, output = [*found.source, _END], [*found.output, _END]
    width, height = max(2.5, _CELL * len(source)), max(1.0, _CELL * len(output))
    with rc_context({"font.family": families(font), "font.size": 11, "text.parse_math": False}):
        figure = Figure(figsize=(2 * width + _BARS + 1.6, height + _BARS + 1.3), layout="constrained")
        axes = figure.subplot_mosaic(
            [["copy", "source", "alpha"], ["errors", "scale", "."]],
            width_ratios=[width, width, _BARS],
            height_ratios=[height, _BARS],
        )
        for name, title, weights in (
            ("copy", "Copy attention", found.copy_attention),
            ("source", "Encoder–decoder attention", found.source_attention),
        ):
            image = axes[name].imshow(weights.numpy(), cmap="Blues", vmin=0, vmax=1, aspect="auto")
            axes[name].set_title(title)
            axes[name].set_xticks(range(len(source)), source)
            axes[name].set_yticks(range(len(output)), output)
        axes["copy"].set_ylabel("Output")
        axes["alpha"].barh(range(len(output)), found.alpha.numpy())
        axes["alpha"].set(title="α", xlim=(0, 1), ylim=axes["copy"].get_ylim())
        axes["alpha"].set_yticks(range(len(output)), output)
        axes["errors"].bar(range(len(source)), found.error_probability.numpy(), color="tab:red")
        axes["errors"].set(xlabel="Source", ylabel="P(error)", ylim=(0, 1), xlim=axes["copy"].get_xlim())
        axes["errors"].set_xticks(range(len(source)), source)
        axes["scale"].set_axis_off()
        bar = axes["scale"].inset_axes((0.1, 0.7, 0.8, 0.15))
        figure.colorbar(image, cax=bar, orientation="horizontal", label="Weight")
        figure.savefig(file, format=kind, dpi=100)
