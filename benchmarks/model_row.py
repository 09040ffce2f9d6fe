"""A model's row on the development sets: learners' essays, textbook errors, native typos, and harm.

python benchmarks/model_row.py MODEL DEV_TSV CSCD_NS_TSV [--threshold T] [--quick]

DEV_TSV is prepared data's dev.tsv. textbook.tsv, beside this file, is model-written: each line has a kind
of error, a sentence and its corrections. A sentence is fixed if it comes out as one of them exactly.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
import jieba.posseg

from copygec import Correction, Corrector, Edit
from copygec.scoring.aligned_edits import Agreement, count_edits
from copygec.text.files import read_lines
from copygec.text.table import parse_pairs_with_ids, read_pairs
from copygec.text.widths import as_references_keep_widths

TEXTBOOK = Path(__file__).with_name("textbook.tsv")
NEGATIONS = "不没别未无非"
# jieba tags these as verbs or numbers, but they do the work of grammar.
AUXILIARIES = (
    "是 有 会 要 能 可以 应该 来 去 到 给 让 使 起来 出来 时候 一 一个 一些 一下 一点 一种 一点儿 一起"
)

Results = list[tuple[Correction, Sequence[str]]]


def lost_words(source: str, edit: Edit) -> list[str]:
    """The negations, numbers, nouns, verbs and adjectives that `edit` removes and puts nothing in place of.

    This goes by jieba's parts of speech, so that it doesn't share the word lists of the corrector's guard.
    """
    if edit.type == "W" or len(edit.replacement) >= len(edit.original) > 1:
        return []
    if sum(map(edit.original.count, NEGATIONS)) > sum(map(edit.replacement.count, NEGATIONS)):
        return [c for c in edit.original if c in NEGATIONS]
    lost, start = [], 0
    for word, tag in jieba.posseg.cut(source, HMM=False):
        is_gone = (
            edit.start <= start and start + len(word) <= edit.end and set(word).isdisjoint(edit.replacement)
        )
        is_unreplaced = not edit.replacement or len(edit.original) - len(edit.replacement) >= max(
            2, len(word)
        )
        if is_gone and is_unreplaced and tag[0] in "nvamti" and word not in AUXILIARIES.split():
            lost.append(word)
        start += len(word)
    return lost


def harmful_edits(results: Results) -> list[tuple[str, Edit]]:
    return [
        (c.source, edit)
        for c, references in results
        for edit in c.edits
        for word in lost_words(c.source, edit)[:1]
        if all(r.count(word) >= c.source.count(word) for r in references)
    ]


def fixed_and_changed(results: Results) -> str:
    outcomes = [(c.source in r, as_references_keep_widths(c.source, c.target, r) in r) for c, r in results]
    faulty = [is_right for was_right, is_right in outcomes if not was_right]
    correct = [not is_right for was_right, is_right in outcomes if was_right]
    return (
        f"faulty fixed {share(sum(faulty), len(faulty))}; correct changed {share(sum(correct), len(correct))}"
    )


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / (whole or 1):.1%})"


def row(corrector: Corrector, dev: Path, native: Path) -> list[str]:
    def correct(rows: Sequence[Sequence[str]]) -> Results:
        return list(zip(corrector.correct_many(r[0] for r in rows), (r[1:] for r in rows), strict=True))

    essays, typos = (correct([(r.source, *r.references) for r in read_pairs(path)]) for path in (dev, native))
    kinds, records = zip(*parse_pairs_with_ids(read_lines(TEXTBOOK), TEXTBOOK), strict=True)
    textbook = correct([(record.source, *record.references) for record in records])
    counts = Agreement(*map(sum, zip(*(count_edits(c.source, c.target, r) for c, r in essays), strict=True)))
    faulty = [
        (kind, c.target in r) for kind, (c, r) in zip(kinds, textbook, strict=True) if c.source not in r
    ]
    fixed, points = (
        Counter(point for point, is_fixed in faulty if is_fixed),
        Counter(point for point, _ in faulty),
    )
    return [
        f"Dev: P {counts.correct / (counts.proposed or 1):.2%}, R {counts.correct / counts.gold:.2%}, "
        f"F0.5 {counts.f05:.2%}; correct changed {share(counts.clean_changed, counts.clean)}",
        f"Harmful edits on dev: {share(len(harmful_edits(essays)), sum(len(c.edits) for c, _ in essays))}",
        f"Native: {fixed_and_changed(typos)}",
        f"Textbook: {fixed_and_changed(textbook)}",
        "By point: "
        + ", ".join(f"{point} {fixed[point]}/{count}" for point, count in sorted(points.items())),
    ]


@click.command(help=__doc__)
@click.argument("model")
@click.argument("dev", type=click.Path(exists=True, path_type=Path))
@click.argument("native", type=click.Path(exists=True, path_type=Path))
@click.option("--threshold", type=float)
@click.option("--quick", is_flag=True)
def main(model: str, dev: Path, native: Path, threshold: float | None, quick: bool) -> None:
    click.echo("\n".join(row(Corrector.load(model, threshold=threshold, quick=quick), dev, native)))


if __name__ == "__main__":
    main()
