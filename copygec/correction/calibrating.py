"""Making a model ready for use: its judge and its thresholds, from development text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from copygec.correction.assessment import Assess, unjudged, verdict
from copygec.correction.candidates.examining import Examiner
from copygec.correction.corrector import Corrector
from copygec.correction.decision import fitting, tuning
from copygec.correction.decision.judge import Judge
from copygec.correction.memo import Memo
from copygec.correction.record import Correction
from copygec.correction.search.batched import BatchedSearch
from copygec.errors import InputError
from copygec.scoring.aligned_edits import Agreement
from copygec.store.export import export
from copygec.store.loading import load_ensemble
from copygec.store.manifest import Origin
from copygec.text.script import han_only
from copygec.text.table import Record, read_pairs

TOO_FEW = f"fitting a judge takes enough pairs for {fitting.LEAST_OF_EACH} right edits and as many wrong ones"
# Edits and hints together may mark this many times the correct records that edits may.
_MARKED_FOR_CHANGED = 2
# Dev can't tell F0.5 scores this close apart, and on harder text the one with more recall does better.
_SLACK = 0.005


@dataclass(frozen=True)
class Calibration:
    judge: Judge | None
    threshold: float
    table: dict[float, Agreement]

    @property
    def stored_judge(self) -> dict[str, Any] | None:
        return asdict(self.judge) if self.judge else None

    def lines(self) -> Iterator[str]:
        yield from tuning.as_lines(self.table, self.threshold, "stored")
        if self.judge:
            yield f"The judge gives a hint at a confidence of {self.judge.hint_threshold:.2f}."
        else:
            yield f"The model has no judge, and gives no hints: {TOO_FEW}."


class Development(NamedTuple):
    """A judge is fitted on all of these, and the thresholds are chosen on `dev`."""

    dev: Sequence[Record]
    also: Sequence[Record] = ()
    native: Sequence[Record] = ()

    @classmethod
    def read(cls, dev: Path, also: Sequence[Path] = (), native: Sequence[Path] = ()) -> "Development":
        text = cls(*([r for path in paths for r in _some_pairs(path)] for paths in ([dev], also, native)))
        if all(record.source in record.references for record in text.dev):
            raise InputError("every source is already correct, so no threshold can be chosen on it", dev)
        return text


def calibrate(
    models: Sequence[str | Path],
    text: Development,
    most_changed: float,
    earlier: Judge | None = None,
    watch: Callable[[Iterator[Any]], Iterable[Any]] = iter,
    **machine: Any,
) -> Calibration:
    """The thresholds are chosen by one round.

    `earlier` is the judge of the weights that these were tuned from. `watch` is handed the sentences as they
    are read, to show progress.
    """
    networks, _ = load_ensemble(models, **machine)
    search, symbols = BatchedSearch(networks), networks[0].stamp.symbols
    examiner, readable = Examiner(search, symbols), set(symbols)
    read = chain(
        fitting.examine(examiner, text.dev, "dev"),
        fitting.examine(examiner, text.also, "also"),
        fitting.examine(examiner, text.native, "native"),
    )
    cases = list(watch(read))
    judge = fitting.fit(examiner, cases, readable, earlier)
    assess = Memo(_recalled(cases, replace(judge, hint_threshold=0)) if judge else unjudged(search))
    references = [record.references for record in text.dev]

    def corrected(threshold: float) -> list[Correction]:
        corrector = Corrector(assess, readable, threshold, own_threshold=threshold or 0.5, checks=True)
        return list(corrector.correct_many(record.source for record in text.dev))

    table = tuning.sweep(corrected(0), references)
    threshold = tuning.choose(table, most_changed, _SLACK)
    if judge and not earlier:
        least = tuning.hint_threshold(corrected(threshold), references, _MARKED_FOR_CHANGED * most_changed)
        judge = replace(judge, hint_threshold=least)
    return Calibration(judge, threshold, table)


def export_judged(
    models: Sequence[str | Path],
    folder: Path,
    text: Development,
    most_changed: float,
    origin: Origin | None = None,
    **options: Any,
) -> Calibration:
    """Calibrate a model and write it out. `options` go to `calibrate`."""
    found = calibrate(models, text, most_changed, **options)
    export(models, folder, found.threshold, options.get("bert"), found.stored_judge, origin)
    return found


def _some_pairs(path: Path) -> list[Record]:
    if not (records := list(read_pairs(path))):
        raise InputError("holds no pairs", path)
    if not any(han_only(record.source) for record in records):
        raise InputError("none of its sources has any Chinese", path)
    # The spaces that pad a cell would count as errors.
    return [Record(line, source.strip(), tuple(map(str.strip, rest))) for line, source, rest in records]


def _recalled(cases: Sequence[fitting.Case], judge: Judge) -> Assess:
    """Fitting has weighed these sentences' candidates, so no network runs again."""
    examined = {case.piece.text: case.examined for case in cases}
    return lambda sentences: [verdict(examined[sentence], judge) for sentence in sentences]
