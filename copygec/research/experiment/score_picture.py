"""A picture of the variants' scores, each beside the variant that it is set against."""

from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

from copygec.output.fonts import chinese_font, families
from copygec.research.experiment.results import Results
from copygec.scoring.resampling import bootstrap


def draw_scores(results: Results, path: Path) -> None:
    """A panel for each reference, whose seeds the band spans. A dot is a run, with its 95% interval."""
    scores = {v.name: found for v, runs in results.items() if (found := [r.edits for r in runs if r.edits])}
    panels: dict[str, list[str]] = {}
    for variant in results:
        if variant.name in scores and variant.against in scores:
            panels.setdefault(variant.against, [variant.against]).append(variant.name)
    if not panels:
        return
    heights = list(map(len, panels.values()))
    figure = Figure(figsize=(8, 0.7 + 0.36 * sum(heights)), layout="constrained")
    grid = figure.subplots(len(panels), squeeze=False, sharex=True, height_ratios=heights)[:, 0]
    fonts = families(chinese_font())
    for axes, (reference, names) in zip(grid, panels.items(), strict=True):
        seeds = [100 * score.f for score in scores[reference]]
        axes.axvspan(min(seeds), max(seeds), color="0.88")
        axes.axvline(fmean(seeds), color="0.6", linewidth=1)
        for row, name in enumerate(names):
            colour = "0.2" if name == reference else "tab:blue"
            for n, score in enumerate(scores[name]):
                y = row + 0.6 * ((n + 0.5) / len(scores[name]) - 0.5)
                (estimate,) = bootstrap([score])
                axes.hlines(y, 100 * estimate.low, 100 * estimate.high, color=colour, linewidth=1)
                axes.plot(100 * score.f, y, "o", color=colour, markersize=4)
        axes.set_yticks(range(len(names)), names, family=fonts)
        axes.set_ylim(len(names) - 0.5, -0.5)
    grid[-1].set_xlabel("F0.5 on the test set")
    figure.savefig(path, dpi=110)
