"""From a model and pairs to a new model's folder."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from copygec.correction.calibrating import Development, calibrate
from copygec.correction.corrector import Corrector
from copygec.correction.decision.judge import judge_of
from copygec.errors import InputError
from copygec.network.checkpoint_format import read_characters
from copygec.store.export import export
from copygec.store.loading import load_ensemble
from copygec.store.manifest import MANIFEST, read_manifest
from copygec.store.shipped import find_model
from copygec.text.table import Record
from copygec.training.commands import alone_in
from copygec.training.finetuning import scores
from copygec.training.finetuning.direction import why_swapped
from copygec.training.finetuning.pairs import general_pairs, prepare, unwritable
from copygec.training.finetuning.training import length_for, train
from copygec.training.resuming import peek

_WORK = "training"
_MOST_LISTED = 20
_HELD_OUT = "Your held-out pairs"


class Outcome(NamedTuple):
    lines: list[str]  # Of the scores before and after.
    is_better: bool  # On the held-out pairs.


def check_output(folder: Path) -> None:
    """A folder takes a model if it is empty, or holds a run that was stopped."""
    if folder.is_dir() and any(folder.iterdir()) and not (folder / _WORK / "data").is_dir():
        raise InputError("is not empty; name a new folder for the model", folder)


def check_columns(model: str, tables: Mapping[Path, Sequence[Record]], bert: Path | None) -> None:
    corrector = Corrector.load(model, bert=bert, quick=True)
    for path, records in tables.items():
        if evidence := why_swapped(corrector, records):
            raise InputError(f"{evidence}. Put the faulty sentence first, or give --trust-columns", path)


def finetune(
    model: str,
    pairs: Sequence[Record],
    dev: Sequence[Record],
    folder: Path,
    bert: Path | None,
    flags: Sequence[str],
    say: Callable[[str], None],
) -> Outcome:
    """Each member of an ensemble is tuned in turn."""
    sets = {_HELD_OUT: dev, "The general set": general_pairs()}
    threshold = load_ensemble([model], bert=bert).threshold
    corrector = Corrector.load(model, bert=bert)
    before = {name: scores.mark(corrector, records) for name, records in sets.items()}
    del corrector  # Training needs the memory.
    start, work = find_model(model), folder / _WORK
    members, earlier = start.members, judge_of(start)
    characters = read_characters(peek(members[0].path)["model"])
    if lacking := unwritable(pairs, characters):
        say(f"The model can't learn to write {len(lacking)} characters: {' '.join(lacking[:_MOST_LISTED])}")
    (work / "data").mkdir(parents=True, exist_ok=True)
    with alone_in(work):
        length = length_for(prepare(work / "data", pairs, dev, characters))
        say(f"Training on {len(pairs)} pairs, with {len(dev)} held out. The log is under {work}")
        tuned = []
        for number, member in enumerate(members, 1):
            has_bert = peek(member.path)["cfg"]["model"].arch == "copy_transformer_bert"
            extra = [*(["--bert", str(bert.resolve())] if bert and has_bert else []), *flags]
            tuned.append(train(member.path, work / "data", work / f"member{number}", length, extra, say))
        # Rehearsal holds the model's probabilities, so its judge stays true. A few pairs would only skew it.
        judge = start.judge
        if scores.can_choose_threshold(dev):
            found = calibrate(tuned, Development(*sets.values()), scores.MOST_CHANGED, earlier, bert=bert)
            judge, threshold = found.stored_judge, found.threshold
            say(f"The held-out pairs chose a threshold of {threshold:.2f}.")
        else:
            say(scores.why_kept(threshold))
        export(tuned, folder, threshold, bert, judge)
        # The encoder is the one that the model began with, whichever folder it was read from today.
        written = read_manifest(folder / MANIFEST)
        both = zip(written.members, members, strict=True)
        pinned = tuple(replace(new, encoder=old.encoder or new.encoder) for new, old in both)
        replace(written, members=pinned).write(folder)
        corrector = Corrector.load(folder, bert=bert)
        after = {name: scores.mark(corrector, records) for name, records in sets.items()}
    shutil.rmtree(work)
    return Outcome(
        list(scores.as_lines(before, after)), scores.is_better(before[_HELD_OUT], after[_HELD_OUT])
    )
