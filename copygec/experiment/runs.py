"""Training and scoring one variant with one seed, and skipping what is done."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from copygec.experiment import logs
from copygec.experiment.commands import RunFailed, fairseq
from copygec.experiment.measures import UNKNOWN, HeldOutSet, without_unknown
from copygec.experiment.plan import FORMAT, Variant
from copygec.experiment.subwords import PIECES, binarise
from copygec.lm.nbest import read_nbest
from copygec.resuming import newest_checkpoint, peek, updates
from copygec.text.files import atomic_path

# A variant's own flags come later, and so overrule these.
_TRAIN = "--no-epoch-checkpoints --keep-interval-updates 1 --save-interval-updates 500 --num-workers 0"
_TRAIN += " --required-batch-size-multiple 1"  # Else fairseq drops the end of each set.
_GENERATE = "--buffer-size 2000 --batch-size 32"
# fairseq-interactive builds the task afresh, so it needs these again.
_TASK_SETTINGS = ["lexicon", "max_form_depth", "max_form_length"]
_TRAINING_FILES = ("train", "valid", "dict", "clean")


@dataclass(frozen=True)
class Result:
    seed: int
    failure: str = ""
    score: float | None = None
    perplexity: float | None = None
    parameters: int = 0
    seconds: float = 0.0
    curve: Mapping[int, float] = field(default_factory=dict)


class Runs:
    """Each stage leaves a file with a digest of all that decided it, which is how it is known to be done."""

    def __init__(self, plan: Mapping[str, Variant], folder: Path) -> None:
        self._plan, self._folder = plan, folder
        self._failed: set[Path] = set()

    def result(self, variant: Variant, seed: int) -> Result:
        trained = self._plan[variant.model_of or variant.name]
        checkpoint = self._trained(trained, seed)
        state, log = _settings_of(checkpoint), checkpoint.with_name("train.log")
        last = _settings_of(checkpoint.with_name("checkpoint_last.pt"))
        curve = logs.perplexities(log)
        return Result(
            seed,
            score=None if variant.metric == "none" else self._score(variant, seed, checkpoint),
            perplexity=curve.get(state["optimizer_history"][-1]["num_updates"]),
            parameters=logs.parameters(log),
            seconds=last["extra_state"]["previous_training_time"],
            curve=curve,
        )

    def _run_folder(self, variant: Variant, seed: int) -> Path:
        folder = self._folder / "runs" / variant.name / f"seed{seed}"
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _data(self, variant: Variant) -> Path:
        if not variant.units:
            return Path(variant.data)
        digest = _digest(Path(variant.data), variant.units, variant.vocabulary, variant.joined)
        folder = self._folder / "data" / f"{variant.units}-{digest}"
        if _noted(folder / "done") != digest:
            binarise(variant, folder)
            _note(folder / "done", digest)
        return folder

    def _trained(self, variant: Variant, seed: int) -> Path:
        folder, data = self._run_folder(variant, seed), self._data(variant)
        if folder in self._failed:
            raise RunFailed(f"it needs {variant.name}, which failed")
        self._failed.add(folder)
        start = self._start(variant, seed)
        corpus = data.name if variant.units else data
        digest = _digest(corpus, variant.task, variant.train, start and _noted(start.with_name("done")))
        if _noted(folder / "done") != digest:
            resume = newest_checkpoint(folder)
            if resume and _noted(folder / "begun") != digest:
                raise RunFailed(f"{folder} holds a run with other data or flags; move it away, or change -o")
            _note(folder / "begun", digest)
            if not resume:
                (folder / "train.log").unlink(missing_ok=True)
            flags = [data, "--task", variant.task, *_TRAIN.split(), *variant.train, "--log-format", "json"]
            flags += ["--seed", seed, "--save-dir", folder, *(["--restore-file", resume] if resume else [])]
            if start and not resume:
                flags += _starting_flags(variant.task, start, folder)
            fairseq("train", flags, folder / "train.log")
            if not (folder / "checkpoint_last.pt").exists():
                raise RunFailed(f"training left no checkpoint_last.pt in {folder}")
            _note(folder / "done", digest)
        self._failed.remove(folder)
        best = folder / "checkpoint_best.pt"
        return best if best.exists() else folder / "checkpoint_last.pt"

    def _start(self, variant: Variant, seed: int) -> Path | None:
        if not variant.start_from:
            return None
        other = self._plan[self._plan[variant.start_from].model_of or variant.start_from]
        return self._trained(other, seed if seed in other.seeds else other.seeds[0])

    def _score(self, variant: Variant, seed: int, checkpoint: Path) -> float:
        task = _settings_of(checkpoint)["cfg"]["task"]
        test = HeldOutSet(Path(variant.test), variant.metric, task.get("lexicon", ""))
        folder = self._run_folder(variant, seed)
        digest = _digest(checkpoint, test.sources, variant.generate)
        if _noted(folder / "searched") != digest:
            data = self._data(variant)
            _write_lines(folder / "sources.txt", test.sources)
            flags = [data, "--task", variant.task, "--path", checkpoint, "--input", folder / "sources.txt"]
            if variant.units:
                flags += ["--bpe", "sentencepiece", "--sentencepiece-model", data / PIECES]
            flags += [f"--{name.replace('_', '-')}={task[name]}" for name in _TASK_SETTINGS if name in task]
            flags += [*_GENERATE.split(), *variant.generate]
            (folder / "searched").unlink(missing_ok=True)
            fairseq("interactive", flags, folder / "search.log", folder / "search.txt")
            _note(folder / "searched", digest)
        outputs = [
            best.text.replace("<unk>", UNKNOWN) for best, *_ in read_nbest(folder / "search.txt", "utf-8")
        ]
        if variant.ignore_unknown:
            outputs = list(map(without_unknown, test.sources, outputs))
        _write_lines(folder / "output.txt", outputs)
        return test.score(outputs)


def _settings_of(checkpoint: Path) -> dict[str, Any]:
    if updates(checkpoint) is None:
        raise RunFailed(f"{checkpoint} is missing or damaged; remove its folder to train it again")
    return peek(checkpoint)


def _starting_flags(task: str, start: Path, folder: Path) -> list[str | Path]:
    if task in ("copygec_correction", "copygec_denoising", "copygec_lm"):
        return ["--init-from", start]
    import torch

    state = _settings_of(start)
    state["extra_state"]["previous_training_time"] = 0  # fairseq would carry it over.
    torch.save(state, folder / "start.pt")
    return ["--finetune-from-model", folder / "start.pt"]


def _digest(*parts: object) -> str:
    """A path counts by its contents, so that a folder of runs can be moved."""

    def contents(path: Path) -> object:
        if path.is_dir():
            files = (each for each in sorted(path.iterdir()) if each.name.startswith(_TRAINING_FILES))
            return {each.name: contents(each) for each in files if each.is_file()}
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    return hashlib.sha256(json.dumps([FORMAT, *parts], default=contents).encode()).hexdigest()[:16]


def _noted(path: Path) -> str | None:
    return path.read_text("utf-8").strip() if path.exists() else None


def _note(path: Path, digest: str) -> None:
    _write_lines(path, [digest])


def _write_lines(path: Path, lines: list[str]) -> None:
    with atomic_path(path) as temporary:
        temporary.write_text("".join(f"{line}\n" for line in lines), "utf-8")
