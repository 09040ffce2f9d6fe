"""Scoring the runs, from the small files that each left in its folder."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from copygec.correction.decision.tuning import choose, sweep
from copygec.research.experiment.cged import CgedSet
from copygec.research.experiment.measures import UNKNOWN, HeldOutSet, without_unknown
from copygec.research.experiment.plan import EDIT_METRICS, Variant
from copygec.research.experiment.proposals import read_proposals
from copygec.research.lm.nbest import read_nbest
from copygec.scoring.outputs import keeps_little
from copygec.scoring.resampling import bootstrap
from copygec.scoring.score import Score
from copygec.text.edits import apply_edits
from copygec.text.table import read_pairs
from copygec.training.commands import RunFailed
from copygec.training.resuming import note


@dataclass(frozen=True)
class Result:
    seed: int
    failure: str = ""
    score: float | None = None
    perplexity: float | None = None
    parameters: int = 0
    seconds: float = 0.0
    curve: Mapping[int, float] = field(default_factory=dict)
    updates: int = 0
    edits: Score | None = None  # Each sentence's counts, under a metric of edits.
    precision: float | None = None
    recall: float | None = None
    cged: Mapping[str, float] = field(default_factory=dict)
    unranked: str = ""  # Why a run that finished has no score.
    p_value: float | None = None  # Against the same seed of another variant.
    # The rest need a dev set.
    threshold: float | None = None
    unthresholded: float | None = None
    correct_changed: float | None = None  # In percent.
    alpha_correct: float | None = None
    alpha_faulty: float | None = None


Results = Mapping[Variant, Sequence[Result]]


def read_result(variant: Variant, seed: int, folder: Path) -> Result:
    """It also writes output.txt, the text that was scored."""
    if not (folder / "run.json").exists():
        raise RunFailed(f"{folder} holds no finished run")
    facts = json.loads((folder / "run.json").read_bytes())
    known = {name: facts[name] for name in ("perplexity", "parameters", "seconds", "updates")}
    alphas = {name: facts.get(name) for name in ("alpha_correct", "alpha_faulty")}
    result = Result(seed, curve=dict(facts["curve"]), **known, **alphas)
    if variant.metric == "none":
        return result
    test, cged = HeldOutSet(Path(variant.test), variant.metric, facts["lexicon"]), CgedSet(variant)
    sources, size = test.sources + cged.sources, len(test.sources)
    if variant.dev:
        result, outputs = _thresholded(result, test, sources, Path(variant.dev), folder / "proposals.json")
    else:
        found = read_nbest(folder / "search.txt", "utf-8")
        outputs = [best.text.replace("<unk>", UNKNOWN) for best, *_ in found]
    if len(outputs) != len(sources):
        raise RunFailed(f"{folder} has {len(outputs)} outputs for {len(sources)} test sentences")
    if variant.ignore_unknown:
        outputs = list(map(without_unknown, sources, outputs))
    outputs, on_cged = outputs[:size], outputs[size:]
    note(folder / "output.txt", "".join(f"{line}\n" for line in outputs).encode())
    if variant.metric not in EDIT_METRICS:
        return replace(result, score=test.score(outputs))
    edits = test.edit_score(outputs)
    if warning := keeps_little(test.sources, outputs):
        return replace(result, unranked=f"it scores {100 * edits.f:.2f}, but {warning}", unthresholded=None)
    precision, recall = 100 * edits.precision, 100 * edits.recall
    return replace(
        result,
        score=100 * edits.f,
        edits=edits,
        precision=precision,
        recall=recall,
        cged=cged.scores(on_cged),
    )


def _thresholded(
    result: Result, test: HeldOutSet, sources: list[str], dev: Path, path: Path
) -> tuple[Result, list[str]]:
    """The outputs for `sources`, which begin with the test's, at the threshold with the best F0.5 on dev."""
    records = list(read_pairs(dev))
    proposed = read_proposals(path, sources, [record.source for record in records])
    table = sweep(proposed.dev, [record.references for record in records])
    threshold = choose(table, most_changed=1)
    counts = table[threshold]
    outputs = [
        apply_edits(each.source, (edit for edit in each.edits if edit.confidence >= threshold))
        for each in proposed.test
    ]
    return replace(
        result,
        threshold=threshold,
        unthresholded=test.score([each.target for each in proposed.test[: len(test.sources)]]),
        correct_changed=100 * counts.clean_changed / counts.clean if counts.clean else None,
        alpha_correct=proposed.alpha_correct,
        alpha_faulty=proposed.alpha_faulty,
    ), outputs


def compared(result: Result, others: Sequence[Result]) -> Result:
    """With the paired bootstrap's p-value against the run of the same seed, or else against the first."""
    scored = sorted((other for other in others if other.edits), key=lambda other: other.seed != result.seed)
    if not (result.edits and scored and scored[0].edits):
        return result
    return replace(result, p_value=bootstrap([scored[0].edits, result.edits])[1].p_value)
