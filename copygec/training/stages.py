"""A recipe's stages, from prepared data to the last checkpoint.

A stage's digest covers its settings, its data and the digests of the stages that it starts from. A stage
that has its digest goes on, or is skipped if it is done. One that has another is moved to `replaced/`, and
comes back from there if the recipe is changed back.
"""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from copygec.errors import InputError
from copygec.store.manifest import MANIFEST, Origin
from copygec.store.shipped import find_checkpoint
from copygec.training.earlier_runs import began_with
from copygec.training.flags import deciding, settings
from copygec.training.launcher import Run, best_checkpoint, complete
from copygec.training.logs import progress
from copygec.training.machine import Node
from copygec.training.prepared import check_format, dev_files, folder_digest
from copygec.training.recipe import Recipe, Stage
from copygec.training.resuming import BEGUN, DONE, LAST, digest, holds, note, wait_for

_NEEDS = {"copygec_correction": ("train.tsv", "--train")}
_CLEAN_TEXT = "clean.txt", "--clean"


class Stages:
    def __init__(self, recipe: Recipe, data: Path, folder: Path, flags: Sequence[str], node: Node) -> None:
        """`flags` are the user's, for every stage. Their --init-from is for those that start from none."""
        self._recipe, self._data, self._folder, self._flags, self._node = recipe, data, folder, flags, node
        self._check_data()
        corpus = digest(data).decode()
        self.digests: dict[str, bytes] = {}
        for stage in recipe.stages:
            wanted: dict[str, object] = dict(deciding([*stage.flags, *flags]))
            if start := wanted.pop("init_from", None):
                wanted["init_from"] = None if stage.after else find_checkpoint(str(start))
            self.digests[stage.name] = digest(corpus, wanted, [self.digests[n].decode() for n in stage.after])

    def _check_data(self) -> None:
        check_format(self._data)
        tasks = (settings(stage.flags)["task"] for stage in self._recipe.stages if stage.flags)
        needs = [("dict.txt", "--train"), *(_NEEDS.get(task, _CLEAN_TEXT) for task in tasks)]
        for name, option in [*needs, ("dev.tsv", "--dev")]:
            path = self._data / name
            if not (path.is_file() and path.stat().st_size):
                raise InputError(f"missing or empty; prepare the data with data_prep's {option}", path)

    def check(self, check_arguments: Callable[[list[str]], None]) -> None:
        """Have each stage's flags checked, so that a fault in the last isn't found after days."""
        for stage in self._recipe.stages:
            try:
                if stage.flags:
                    check_arguments(self._run(stage, None).arguments())
            except InputError as error:
                ours = ", with your flags" if self._flags else ""
                raise InputError(f"stages.{stage.name}{ours}: {error}", self._recipe.path) from None

    def make(self, say: Callable[[str], None]) -> Path:
        """Make each stage that isn't done, and return the last one's checkpoint."""
        if self._node.is_first:
            self._adopt_earlier_release()
        for stage in self._recipe.stages:
            folder, inputs = self._folder / stage.name, self.digests[stage.name]
            if self._node.is_first:
                self._make_room(folder, inputs, say)
            if holds(folder / DONE, inputs):
                say(f"{stage.name}: done already")
            elif stage.flags:
                self._train(stage, say)
            else:
                self._average(stage)
        return best_checkpoint(folder)

    def export(self, checkpoint: Path, say: Callable[[str], None]) -> None:
        from copygec.correction.calibrating import Development, export_judged

        model, dev, recipe = self._folder / "model", dev_files(self._data), self._recipe
        inputs = digest(checkpoint, *dev, recipe.name, recipe.most_changed)
        if holds(self._folder / "exported", inputs) and (model / MANIFEST).exists():
            return
        say(f"Exporting {checkpoint}")
        text = Development.read(dev[0], native=dev[1:])
        origin = Origin(recipe.name, folder_digest(self._data))
        say("\n".join(export_judged([checkpoint], model, text, recipe.most_changed, origin).lines()))
        note(self._folder / "exported", inputs)

    def _run(self, stage: Stage, start: Path | None) -> Run:
        return Run(self._folder / stage.name, self._data, stage.flags, self._flags, start, self._node)

    def _starts(self, stage: Stage) -> list[Path]:
        return [best_checkpoint(self._folder / name) for name in stage.after]

    def _train(self, stage: Stage, say: Callable[[str], None]) -> None:
        def report(line: str) -> None:
            if said := progress(line):
                say(f"{stage.name}: {said}")

        run = self._run(stage, next(iter(self._starts(stage)), None))
        say(f"{stage.name}: training; the log is {run.log}")
        complete(run, self.digests[stage.name], "of another recipe", report)

    def _average(self, stage: Stage) -> None:
        from copygec.store.averaging import average

        folder, inputs = self._folder / stage.name, self.digests[stage.name]
        if self._node.is_first:
            note(folder / BEGUN, inputs)
            average(self._starts(stage), folder / LAST)
            note(folder / DONE, inputs)
        wait_for(folder / DONE, inputs)

    def _make_room(self, folder: Path, inputs: bytes, say: Callable[[str], None]) -> None:
        if holds(folder / BEGUN, inputs):
            return
        shelf = self._folder / "replaced"
        if any(folder.glob("checkpoint*.pt")):
            shelf.mkdir(exist_ok=True)
            aside = next(path for n in count(1) if not (path := shelf / f"{folder.name}.{n}").exists())
            folder.rename(aside)
            say(f"{folder.name}: its settings, its data or an earlier stage changed; it is moved to {aside}")
        for earlier in shelf.glob(f"{folder.name}.*"):
            if holds(earlier / BEGUN, inputs) and not folder.exists():
                earlier.rename(folder)

    def _adopt_earlier_release(self) -> None:
        """rebuild.sh once left its stages with no digest, and an empty `done`."""
        adopted: set[str] = set()
        for stage in self._recipe.stages:
            folder = self._folder / stage.name
            is_unmarked = not (folder / BEGUN).exists() and adopted.issuperset(stage.after)
            if is_unmarked and began_with([*stage.flags, *self._flags], self._data, folder):
                for record in [DONE] * (folder / DONE).exists() + [BEGUN]:
                    note(folder / record, self.digests[stage.name])
                adopted.add(stage.name)
