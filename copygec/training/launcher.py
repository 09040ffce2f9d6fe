"""Starting, resuming and logging one fairseq-train run, for recipes, scripts, experiments and fine-tuning."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from copygec.training.commands import OnLine, RunFailed, fairseq
from copygec.training.flags import settings
from copygec.training.machine import Node, machine_flags
from copygec.training.resuming import (
    BEGUN,
    DONE,
    LAST,
    begin,
    holds,
    newest_checkpoint,
    note,
    restore_copies,
    saved_settings,
    wait_for,
)

_DEFAULTS = "--keep-interval-updates 2 --keep-last-epochs 2 --log-format json --log-interval 50"


@dataclass(frozen=True)
class Run:
    folder: Path
    data: Path
    flags: Sequence[str]
    """A recipe's. Their batches may be divided otherwise, to suit the machine."""
    overrides: Sequence[str] = ()
    """The user's, which overrule both the recipe and the machine."""
    start: Path | None = None
    """A checkpoint for --init-from."""
    node: Node = field(default_factory=Node)

    @property
    def log(self) -> Path:
        return self.folder / ("train.log" if self.node.is_first else f"node{self.node.rank}.log")

    def arguments(self, machine: Sequence[str] = ()) -> list[str]:
        """All that fairseq-train is given. Of a repeated flag, it takes the last."""
        arguments = [str(self.data), "--save-dir", str(self.folder), *_DEFAULTS.split()]
        if find_spec("tensorboard"):
            arguments += ["--tensorboard-logdir", str(self.folder / "tensorboard")]
        wanted = settings([*self.flags, *self.overrides])
        if wanted.get("lr_scheduler") == "polynomial_decay" and "max_update" in wanted:
            arguments += ["--total-num-update", wanted["max_update"]]
        start = ["--init-from", str(self.start)] if self.start else []
        return [*arguments, *self.flags, *machine, *self.overrides, *start]


def launch(run: Run, on_line: OnLine | None = None) -> None:
    """Train, going on from the folder's newest checkpoint that is whole. `on_line` follows the log."""
    run.folder.mkdir(parents=True, exist_ok=True)
    checkpoint = newest_checkpoint(run.folder)
    if checkpoint and run.node.is_first:
        restore_copies(checkpoint)
    wanted, fixed = settings([*run.flags, *run.overrides]), settings(run.overrides)
    machine = machine_flags(wanted, fixed, saved_settings(checkpoint) if checkpoint else {}, run.node)
    fairseq("train", run.arguments(machine), run.log, on_line=on_line, afresh=not checkpoint)


def complete(run: Run, inputs: bytes, difference: str, on_line: OnLine | None = None) -> Path:
    """Launch the run unless it is done, and return its best checkpoint.

    `inputs` is the digest of all that decides the run. A folder that holds a run with another is refused,
    as "a run `difference`".
    """
    if not run.node.is_first:
        wait_for(run.folder / BEGUN, inputs)
        if not holds(run.folder / DONE, inputs):
            launch(run, on_line)
            wait_for(run.folder / DONE, inputs)
    elif not holds(run.folder / DONE, inputs):
        begin(run.folder / BEGUN, inputs, difference)
        launch(run, on_line)
        if not (run.folder / LAST).exists():
            raise RunFailed(f"training left no {LAST} in {run.folder}")
        note(run.folder / DONE, inputs)
    return best_checkpoint(run.folder)


def best_checkpoint(folder: Path) -> Path:
    """Or the last, if nothing was validated."""
    best = folder / "checkpoint_best.pt"
    return best if best.exists() else folder / LAST
