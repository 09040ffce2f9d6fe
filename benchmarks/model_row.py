"""A model's figures on the development sets: learners' essays, common errors, native writing, and harm.

python benchmarks/model_row.py MODEL DEV_TSV [NATIVE_TSV ...] [--threshold T] [--quick]

DEV_TSV is prepared data's dev.tsv. The three tables beside this file are model-written. In textbook.tsv and
essay_sentences.tsv, a line has a kind of error, a sentence and its corrections, and the sentence is fixed if
it comes out as one of them. In meaning.tsv, a line has a kind of harm, a sentence and the words that must
survive.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import click
import jieba.posseg

from copygec import Correction, Corrector, Edit
from copygec.correction.decision.fitting import is_right
from copygec.scoring.aligned_edits import Agreement, count_edits
from copygec.scoring.marks import count_marks
from copygec.text.files import read_lines
from copygec.text.table import Record, parse_pairs_with_ids, read_pairs
from copygec.text.widths import as_references_keep_widths

HERE = Path(__file__).parent
BANDS = [(0, 0.55), (0.55, 0.65), (0.65, 0.75), (0.75, 0.85), (0.85, 0.95), (0.95, 1.01)]
NEGATIONS = "不没别未无非"
# jieba tags these as verbs or numbers, but they do the work of grammar.
AUXILIARIES = (
    "是 有 会 要 能 可以 应该 来 去 到 给 让 使 起来 出来 时候 一 一个 一些 一下 一点 一种 一点儿 一起"
)

Results = list[tuple[Correction, Record]]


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
        for c, record in results
        for edit in c.edits
        for word in lost_words(c.source, edit)[:1]
        if all(r.count(word) >= c.source.count(word) for r in record.references)
    ]


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / (whole or 1):.1%})"


def is_fixed(correction: Correction, record: Record) -> bool:
    return as_references_keep_widths(record.source, correction.target, record.references) in record.references


def edit_scores(results: Results) -> str:
    each = (count_edits(c.source, c.target, r.references) for c, r in results)
    counts = Agreement(*map(sum, zip(*each, strict=True)))
    fixed = [is_fixed(c, r) for c, r in results if r.source not in r.references]
    return (
        f"P {counts.correct / (counts.proposed or 1):.2%}, R {counts.correct / (counts.gold or 1):.2%}, "
        f"F0.5 {counts.f05:.2%}; faulty fixed {share(sum(fixed), len(fixed))}; "
        f"correct changed {share(counts.clean_changed, counts.clean)}"
    )


def pointing(results: Results) -> str:
    each = (count_marks(c.source, [*c.edits, *c.hints], r.references) for c, r in results)
    located, errors, right, marks, marked, clean = map(sum, zip(*each, strict=True))
    return (
        f"errors touched {share(located, errors)}; marks that touch one {share(right, marks)}; "
        f"correct marked {share(marked, clean)}"
    )


def by_confidence(outcomes: Sequence[tuple[float, bool]]) -> Iterator[str]:
    for low, high in BANDS:
        if band := [(confidence, ok) for confidence, ok in outcomes if low <= confidence < high]:
            confidences, right = zip(*band, strict=True)
            yield f"  mean confidence {fmean(confidences):.2f}: right {share(sum(right), len(right))}"


def learners(results: Results) -> Iterator[str]:
    edits = [(edit.confidence, is_right(r, edit)) for c, r in results for edit in c.edits]
    hints = [
        (h.confidence, count_marks(c.source, [h], r.references).right > 0)
        for c, r in results
        for h in c.hints
    ]
    yield f"Dev: {edit_scores(results)}"
    yield f"Edits and hints: {pointing(results)}"
    yield f"Harmful edits: {share(len(harmful_edits(results)), len(edits))}"
    yield from ["Edits:", *by_confidence(edits), "Hints:", *by_confidence(hints)]


def row(corrector: Corrector, dev: Path, others: Sequence[Path]) -> Iterator[str]:
    def correct(records: Sequence[Record]) -> Results:
        return list(zip(corrector.correct_many(record.source for record in records), records, strict=True))

    yield from learners(correct(list(read_pairs(dev))))
    for name in "textbook.tsv", "essay_sentences.tsv":
        kinds, records = zip(*parse_pairs_with_ids(read_lines(HERE / name), name), strict=True)
        results = correct(records)
        yield f"{name}: {edit_scores(results)}"
        missed = Counter(kind for kind, result in zip(kinds, results, strict=True) if not is_fixed(*result))
        yield "  Not right: " + ", ".join(f"{kind} {count}" for kind, count in sorted(missed.items()))
    probes = [line.split("\t") for line in read_lines(HERE / "meaning.tsv")]
    outputs = ((corrector.correct(sentence).target, words) for _, sentence, words in probes)
    spoiled = [output for output, words in outputs if any(word not in output for word in words.split())]
    yield f"meaning.tsv: spoiled {share(len(spoiled), len(probes))} {' '.join(spoiled)}"
    for path in others:
        yield f"{path.name}: {edit_scores(correct(list(read_pairs(path))))}"


@click.command(help=__doc__)
@click.argument("model")
@click.argument("dev", type=click.Path(exists=True, path_type=Path))
@click.argument("native", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--threshold", type=float)
@click.option("--quick", is_flag=True)
def main(model: str, dev: Path, native: tuple[Path, ...], threshold: float | None, quick: bool) -> None:
    for line in row(Corrector.load(model, threshold=threshold, quick=quick), dev, native):
        click.echo(line)


if __name__ == "__main__":
    main()
