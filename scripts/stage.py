"""One task of a recipe, for pretrain_dae.sh, pretrain_decoder.sh and finetune.sh.

    stage.py TASK [TEXT_OR_DATA [SAVE_DIR]] [fairseq flags]

A run goes on under changed flags, so that it can be made longer, but only with its dictionary and its text.
"""

import os
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

from copygec.cli.exits import clean_ending
from copygec.errors import InputError
from copygec.store.dictionary import write_dictionary
from copygec.store.shipped import find_checkpoint
from copygec.training.earlier_runs import as_begun
from copygec.training.flags import settings
from copygec.training.launcher import Run, launch
from copygec.training.machine import Node
from copygec.training.recipe import read_recipe
from copygec.training.resuming import LAST, begin, peek

FOLDERS = {"copygec_denoising": "dae", "copygec_lm": "decoder", "copygec_correction": "finetuned"}


def main(task: str, *arguments: str) -> None:
    paths = [Path(word) for word in takewhile(lambda word: not word.startswith("-"), arguments)]
    overrides, node = arguments[len(paths) :], Node.from_environment()
    start = settings(overrides).get("init_from")
    usual = start if start in ("base", "small") else "small" if paths else "tiny"
    recipe = read_recipe(os.environ.get("RECIPE") or usual)
    flags = [*recipe.tasks[task], "--log-format", "simple"]
    if task == "copygec_lm" and settings([*flags, *overrides]).get("arch") == "copy_transformer_bert":
        raise InputError(f"{recipe.name} generates through BERT, so it has no decoder to pre-train")
    runs = Path("runs", recipe.name if paths else f"sample-{recipe.name}")
    folder = paths[1] if len(paths) > 1 else runs / FOLDERS[task]
    checkpoint = find_checkpoint(start) if start else None
    if paths and paths[0].is_dir():
        data = paths[0]
    elif node.total > 1:
        raise InputError("several nodes need one folder of prepared data; make it with prepare_data.sh")
    elif paths:
        data = from_file(
            paths[0], "--train" if task == "copygec_correction" else "--clean", folder, checkpoint
        )
    else:
        data = folder / "data" if checkpoint else Path("runs/sample-data")
        if not (data / "manifest.json").exists():
            prepare(data, checkpoint)
    if not (data / "dict.txt").is_file():
        raise InputError("no dict.txt here; make the folder with scripts/prepare_data.sh", data)
    pairs = data / "train.tsv"
    if task == "copygec_denoising" and not (pairs.exists() and pairs.stat().st_size):
        flags += ["--noise-mined", "0"]  # There are no learners' errors to mine.
    if node.is_first:
        begin(folder / "dict.txt", (data / "dict.txt").read_bytes(), f"with another dictionary than {data}'s")
    if begun := as_begun(flags, overrides, folder):
        print(f"{folder} began under another recipe, and goes on with: {' '.join(begun)}", file=sys.stderr)
    denoiser = runs / "dae" / LAST
    follows = task == "copygec_correction" and not paths and not start and denoiser.exists()
    run = Run(folder, data, begun or flags, overrides, denoiser if follows else None, node)
    launch(run, lambda line: print(line, flush=True))


def from_file(text: Path, role: str, folder: Path, checkpoint: Path | None) -> Path:
    """A run that resumes keeps the data that it began with."""
    with text.open("rb") as file:
        checksum = subprocess.run(["cksum"], stdin=file, capture_output=True, check=True).stdout
    if not begin(folder / "corpus.cksum", checksum, f"on another corpus than {text}"):
        prepare(folder / "data", checkpoint, role, text)
    return folder / "data"


def prepare(data: Path, checkpoint: Path | None, *options: str | Path) -> None:
    """With no options, the bundled sample."""
    if checkpoint:
        dictionary = checkpoint.with_name("dict.txt")
        if not dictionary.exists():
            from copygec.network.checkpoint_format import read_characters

            data.mkdir(parents=True, exist_ok=True)
            dictionary = data / "dict.txt"
            write_dictionary(dictionary, dict.fromkeys(read_characters(peek(checkpoint)["model"]), 1))
        options += ("--dictionary", dictionary)
    script = Path(__file__).with_name("prepare_data.sh")
    if status := subprocess.run(["bash", script, data, *options]).returncode:
        sys.exit(status)


if __name__ == "__main__":
    with clean_ending():
        main(*sys.argv[1:])
