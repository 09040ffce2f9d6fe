"""A run that either release began goes on.

dfc1e00 wrote files/denoiser, and eaaec11 wrote files/eaaec11, on files/data. Only the checkpoints' record of
their --user-dir was blanked.
"""

import os
import re
import shutil
import time
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.training.machine import Node
from copygec.training.recipe import read_recipe
from copygec.training.resuming import saved_settings, updates
from copygec.training.stages import Stages

FILES = Path(__file__).parent / "files"
FLAGS = """
--encoder-embed-dim 8 --encoder-ffn-embed-dim 8 --encoder-layers 1 --disable-validation --max-update 2
--warmup-updates 1
""".split()  # noqa: SIM905


def copy_run(source, folder):
    """With the data, which is older, as it was."""
    shutil.copytree(FILES / "data", folder.parent / "data", copy_function=shutil.copy)
    shutil.copytree(source, folder, copy_function=shutil.copy)
    shutil.copy(FILES / "data/dict.txt", folder)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("run", "optimiser", "rate"), [("denoiser", "adam", 2.5e-3), ("eaaec11/denoiser", "copygec_muon", 4e-3)]
)
def test_a_scripts_run_resumes_with_the_optimiser_that_it_began_with(stage, tmp_path, run, optimiser, rate):
    copy_run(FILES / run, tmp_path / "dae")
    output = stage(tmp_path, "copygec_denoising", "data", "dae", *FLAGS, "--max-update", 4)
    last = tmp_path / "dae/checkpoint_last.pt"
    assert re.search("Loaded checkpoint .* @ 2 updates", output) and updates(last) == 4
    before, after = saved_settings(FILES / run / "checkpoint_last.pt"), saved_settings(last)
    assert (after["optimizer"], after["lr"]) == (optimiser, [rate])
    for name in "adam_betas", "max_tokens", "noise_delete", "copy_kept", "maximize_best_checkpoint_metric":
        assert after.get(name) == before.get(name)


@pytest.mark.parametrize(
    ("change", "data_age", "is_kept"), [([], 60, True), (["--lr", "1"], 60, False), ([], -60, False)]
)
def test_a_finished_stage_of_rebuild_is_kept_unless_the_recipe_or_the_data_changed(
    tmp_path, monkeypatch, change, data_age, is_kept
):
    copy_run(FILES / "eaaec11/denoiser", tmp_path / "dae")
    (tmp_path / "dae/done").touch()
    os.utime(tmp_path / "data/dict.txt", (0, time.time() - data_age))
    small, trained = read_recipe("small"), []
    monkeypatch.setattr("copygec.training.stages.complete", lambda run, *_: trained.append(run))
    flags = [*FLAGS, "--embeddings-from", "", *change]
    Stages(replace(small, stages=small.stages[:1]), tmp_path / "data", tmp_path, flags, Node()).make(print)
    assert (not trained) == (tmp_path / "dae/checkpoint_last.pt").exists() == is_kept


@pytest.mark.slow
def test_an_experiment_that_was_stopped_resumes(forked, tmp_path):
    """Both releases give it the same digest."""
    shutil.copytree(FILES / "data", tmp_path / "data")
    shutil.copytree(FILES / "eaaec11/stopped", tmp_path / "out/runs/plain/seed1")
    with chdir(tmp_path):
        done = CliRunner().invoke(main, ["experiment", str(FILES / "eaaec11/experiment.toml"), "-o", "out"])
    assert done.exit_code == 0, done.stderr
    assert "@ 4 updates)" in (tmp_path / "out/runs/plain/seed1/train.log").read_text("utf-8")
