"""Draw the sample on which the reasons are judged, or count its labels.

python benchmarks/reasons.py draw PAIRS_TSV > sample.tsv
python benchmarks/reasons.py count sample.tsv

`draw` takes right edits that aren't spelling from any table of pairs, which should be one that had no part
in improving the rules. An edit is right if a reference has the same one. A reader who hasn't seen the rules
then fills in the last two columns with yes or no. A reason is specific if it names the rule and not only the
change.
"""

import csv
import json
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from copygec import Corrector, Edit, explain
from copygec.grammar.table import POINTS, select_points
from copygec.text.alignment import align
from copygec.text.edits import make_edit
from copygec.text.files import read_lines
from copygec.text.table import read_pairs

# A missing or a needless 的 is a matter of grammar, though the table keeps it beside 的, 地 and 得.
SPELLING = select_points(["spelling"]) - {"de-missing", "de-needless"}
LABELS = ("specific", "false")
LINES = {"all": slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}
EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)


def recorded_edits(path: Path, threshold: float) -> dict[str, list[Edit]]:
    return {
        record["source"]: [
            make_edit(record["source"], edit["start"], edit["end"], edit["replacement"])
            for edit in record["edits"]
            if edit["confidence"] >= threshold
        ]
        for record in map(json.loads, read_lines(path))
    }


def right_edits(source: str, edits: Iterable[Edit], references: Sequence[str]) -> Iterator[Edit]:
    gold = {(edit.start, edit.end, edit.replacement) for text in references for edit in align(source, text)}
    return (edit for edit in edits if (edit.start, edit.end, edit.replacement) in gold)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("table", type=EXISTING)
@click.option("--records", type=EXISTING, help="The sources' JSON records, in place of running the model.")
@click.option(
    "--threshold", default=0.25, show_default=True, help="The model's own leaves too few edits to draw from."
)
@click.option("--size", default=200, show_default=True)
@click.option("--lines", type=click.Choice(list(LINES)), default="all", show_default=True)
def draw(table: Path, records: Path | None, threshold: float, size: int, lines: str) -> None:
    pairs = list(read_pairs(table))[LINES[lines]]
    if records:
        proposed = recorded_edits(records, threshold)
    else:
        corrections = Corrector.load("base", threshold=threshold).correct_many(pair.source for pair in pairs)
        proposed = {correction.source: list(correction.edits) for correction in corrections}
    explained = [
        (pair.source, edit, explain(pair.source, edit))
        for pair in pairs
        for edit in right_edits(pair.source, proposed[pair.source], pair.references)
    ]
    pool = [row for row in explained if row[2].point not in SPELLING]
    click.echo(f"{len(explained)} right edits, of which {len(pool)} aren't spelling", err=True)
    sample = csv.writer(sys.stdout, "excel-tab", lineterminator="\n")
    sample.writerow(["number", "sentence", "point", "reason", "in English", *LABELS])
    for number, (source, edit, why) in enumerate(random.Random(1).sample(pool, min(size, len(pool))), 1):
        marked = f"{source[: edit.start]}[{edit.original}→{edit.replacement}]{source[edit.end :]}"
        sample.writerow([number, marked, POINTS[why.point].en, why.zh, why.en, "", ""])


@main.command()
@click.argument("sample", type=EXISTING)
def count(sample: Path) -> None:
    rows = list(csv.DictReader(read_lines(sample), dialect="excel-tab"))
    if not rows or any(row.get(label) not in ("yes", "no") for row in rows for label in LABELS):
        raise click.ClickException(f"{sample}: every row needs yes or no under specific and under false")
    specific = sum(row["specific"] == "yes" and row["false"] == "no" for row in rows)
    false = sum(row["false"] == "yes" for row in rows)
    for name, number in ("Specific and true", specific), ("False", false):
        click.echo(f"{name}: {number} of {len(rows)} ({number / len(rows):.1%})")


if __name__ == "__main__":
    main()
