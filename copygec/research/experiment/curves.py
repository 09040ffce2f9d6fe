"""An experiment's learning curves."""

from pathlib import Path

from matplotlib import colormaps
from matplotlib.figure import Figure

from copygec.output.fonts import chinese_font, families
from copygec.research.experiment.results import Results

_STYLES = ["-", "--", ":", "-."]


def draw_curves(results: Results, path: Path) -> None:
    """A line for each run, and a colour and style for each variant that was trained."""
    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.subplots()
    trained = {v.name: [r.curve for r in runs if r.curve] for v, runs in results.items() if not v.model_of}
    if not any(trained.values()):
        return
    legend = {}
    for n, (name, curves) in enumerate(trained.items()):
        colour, style = colormaps["tab10"](n % 10), _STYLES[n // 10 % len(_STYLES)]
        for curve in curves:
            (legend[name],) = axes.plot(list(curve), list(curve.values()), f".{style}", color=colour)
    axes.set(xlabel="updates", ylabel="perplexity on the validation set", yscale="log")
    font = {"family": families(chinese_font()), "size": "small"}
    figure.legend(legend.values(), legend, loc="outside right upper", prop=font)
    figure.savefig(path, dpi=110)
