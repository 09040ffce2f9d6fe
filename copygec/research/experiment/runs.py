"""Training one variant with one seed and running it on its test set, and skipping what is done."""

import json
import os
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Any

from copygec.research.experiment.cged import CgedSet
from copygec.research.experiment.measures import HeldOutSet
from copygec.research.experiment.plan import FORMAT, Variant
from copygec.research.experiment.proposals import read_proposals
from copygec.research.experiment.subwords import PIECES, binarise
from copygec.text.table import read_pairs
from copygec.training import logs
from copygec.training.commands import RunFailed, fairseq, run
from copygec.training.launcher import Run, best_checkpoint, complete
from copygec.training.machine import CHARACTER_TASKS, Node
from copygec.training.resuming import DONE, LAST, digest, holds, note, peek, updates, wait_for

# A variant's own flags come later, and so overrule these.
_TRAIN = "--no-epoch-checkpoints --keep-interval-updates 1 --save-interval-updates 500"
_TRAIN += " --required-batch-size-multiple 1"  # Else fairseq drops the end of each set.
_PROPOSALS = "copygec.research.experiment.proposals"
_GENERATE = "--buffer-size 2000 --batch-size 32"
# fairseq-interactive builds the task afresh, so it needs these again.
_TASK_SETTINGS = ["lexicon", "max_form_depth", "max_form_length"]


def run_folder(experiment: Path, variant: Variant, seed: int) -> Path:
    return experiment / "runs" / variant.name / f"seed{seed}"


class Runs:
    """Each stage leaves a file with a digest of all that decided it, which is how it is known to be done.

    Threads may make several runs at once. Those that need the same stage wait while the first does it.
    """

    def __init__(self, plan: Mapping[str, Variant], folder: Path, node: Node) -> None:
        self._plan, self._folder, self._node = plan, folder, node
        self._failed: set[Path] = set()
        self._locks: defaultdict[Path, Lock] = defaultdict(Lock)

    def make(self, variant: Variant, seed: int) -> None:
        """Leave in the run's folder all that scoring needs, which then needs no checkpoint."""
        folder, trained = (
            run_folder(self._folder, variant, seed),
            self._plan[variant.model_of or variant.name],
        )
        if not self._node.is_first:  # The other nodes only help to train.
            self._trained(trained, seed)
            return
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "run.json").unlink(missing_ok=True)
        checkpoint = self._trained(trained, seed)
        facts = _facts(checkpoint)
        if variant.metric != "none":
            self._search(variant, folder, checkpoint)
            if variant.alpha_on and not variant.dev:
                facts |= _alphas(checkpoint, Path(variant.alpha_on), folder)
        note(folder / "run.json", json.dumps(facts).encode())

    def _data(self, variant: Variant) -> Path:
        if not variant.units:
            return Path(variant.data)
        inputs = digest(Path(variant.data), variant.units, variant.vocabulary, variant.joined)
        folder = self._folder / "data" / f"{variant.units}-{inputs.decode().strip()}"
        with self._locks[folder]:
            if self._node.is_first and not holds(folder / DONE, inputs):
                binarise(variant, folder)
                note(folder / DONE, inputs)
        wait_for(folder / DONE, inputs)
        return folder

    def _trained(self, variant: Variant, seed: int) -> Path:
        folder = run_folder(self._folder, variant, seed)
        with self._locks[folder]:
            if folder in self._failed:
                raise RunFailed(f"it needs {variant.name}, which failed")
            self._failed.add(folder)
            self._train(variant, seed, folder)
            self._failed.remove(folder)
        return best_checkpoint(folder)

    def _train(self, variant: Variant, seed: int, folder: Path) -> None:
        data, start = self._data(variant), self._start(variant, seed)
        before = start and start.with_name(DONE).read_text("utf-8").strip()
        inputs = digest(data.name if variant.units else data, variant.task, variant.train, before)
        flags = [*variant.train, "--log-format", "json", "--seed", str(seed)]
        if start and variant.task not in CHARACTER_TASKS:  # Only ours take --init-from.
            if self._node.is_first and not (folder / LAST).exists():
                _copy_without_time(start, folder / "start.pt")
            flags, start = [*flags, "--finetune-from-model", str(folder / "start.pt")], None
        shared = ["--task", variant.task, *_TRAIN.split()]
        complete(Run(folder, data, shared, flags, start, self._node), inputs, "with other data or flags")

    def _start(self, variant: Variant, seed: int) -> Path | None:
        if not variant.start_from:
            return None
        other = self._plan[self._plan[variant.start_from].model_of or variant.start_from]
        return self._trained(other, seed if seed in other.seeds else other.seeds[0])

    def _search(self, variant: Variant, folder: Path, checkpoint: Path) -> None:
        task = _settings_of(checkpoint)["cfg"]["task"]
        sources = HeldOutSet(Path(variant.test), variant.metric, task.get("lexicon", "")).sources
        sources = sources + CgedSet(variant).sources
        inputs = digest(checkpoint, sources, Path(variant.dev) if variant.dev else variant.generate)
        if holds(folder / "searched", inputs):
            return
        (folder / "searched").unlink(missing_ok=True)
        note(folder / "sources.txt", "".join(f"{source}\n" for source in sources).encode())
        if variant.dev:
            arguments = [checkpoint, folder / "sources.txt", variant.dev, folder / "proposals.json"]
            run(_PROPOSALS, arguments, folder / "search.log")
        else:
            data = self._data(variant)
            flags = [data, "--task", variant.task, "--path", checkpoint, "--input", folder / "sources.txt"]
            if variant.units:
                flags += ["--bpe", "sentencepiece", "--sentencepiece-model", data / PIECES]
            flags += [f"--{name.replace('_', '-')}={task[name]}" for name in _TASK_SETTINGS if name in task]
            flags += [*_GENERATE.split(), *variant.generate]
            fairseq("interactive", flags, folder / "search.log", folder / "search.txt")
        note(folder / "searched", inputs)


def _alphas(checkpoint: Path, pairs: Path, folder: Path) -> dict[str, float | None]:
    """The mean α on correct and on faulty records, of a model that has one."""
    if "labeller.weight" not in peek(checkpoint)["model"]:
        return {}
    inputs, path = digest(checkpoint, pairs), folder / "alpha.json"
    if not holds(folder / "alpha.done", inputs):
        run(_PROPOSALS, [checkpoint, os.devnull, pairs, path], folder / "search.log")
        note(folder / "alpha.done", inputs)
    found = read_proposals(path, [], [record.source for record in read_pairs(pairs)])
    return {"alpha_correct": found.alpha_correct, "alpha_faulty": found.alpha_faulty}


def _facts(checkpoint: Path) -> dict[str, Any]:
    state, log = _settings_of(checkpoint), checkpoint.with_name("train.log")
    last = _settings_of(checkpoint.with_name(LAST))
    curve = logs.perplexities(log)
    return {
        "format": FORMAT,
        "perplexity": curve.get(state["optimizer_history"][-1]["num_updates"]),
        "parameters": logs.parameters(log),
        "updates": last["optimizer_history"][-1]["num_updates"],
        "seconds": float(last["extra_state"]["previous_training_time"]),  # Several nodes leave a tensor.
        "curve": list(curve.items()),
        "lexicon": state["cfg"]["task"].get("lexicon", ""),
    }


def _settings_of(checkpoint: Path) -> dict[str, Any]:
    if updates(checkpoint) is None:
        raise RunFailed(f"{checkpoint} is missing or damaged; remove its folder to train it again")
    return peek(checkpoint)


def _copy_without_time(checkpoint: Path, copy: Path) -> None:
    """fairseq's --finetune-from-model would carry the time of the earlier training over."""
    import torch

    state = _settings_of(checkpoint)
    state["extra_state"]["previous_training_time"] = 0
    copy.parent.mkdir(parents=True, exist_ok=True)
    torch.save(state, copy)
