"""A real experiment of a few updates."""

import csv
import re
import shutil
from contextlib import chdir

import pytest
from click.testing import CliRunner

from copygec.cli.main import main

pytestmark = pytest.mark.slow

FILE = """
[values]
updates = 4
[base]
data = "data"
test = "data/valid.tsv"
metric = "chars"
train = "--optimizer adam --lr 1e-2 --max-tokens 300 --max-update $updates --save-interval-updates 2"

[variants.broken]
task = "copygec_correction"
train = "--arch copy_transformer_tiny --max-characters 0"

[variants.orphan]
task = "copygec_correction"
start_from = "broken"

[variants.recurrent]
units = "bpe"
train = "--arch attention_rnn --encoder-embed-dim 8 --encoder-hidden-size 8 --criterion copygec_loss"
generate = "--beam 1 --max-len-b 20"

[variants.copying]
generate = "--beam 1 --max-len-b 20"
task = "copygec_correction"
train = "--arch copy_transformer_tiny"

[variants.generating]
task = "copygec_correction"
start_from = "copying"
train = "--arch copy_transformer_tiny --no-copying --criterion copygec_loss"
dev = "data/valid.tsv"
against = "copying"
"""


@pytest.fixture(scope="module")
def folder(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiment")
    (folder / "data").mkdir()
    shutil.copy(root / "scripts/sample/train.tsv", folder / "data")
    shutil.copy(root / "scripts/sample/dev.tsv", folder / "data/valid.tsv")
    (folder / "data/dict.txt").write_text("我 1\n的 1\n。 1\n", "utf-8")
    (folder / "trial.toml").write_text(FILE, "utf-8")
    return folder


@pytest.fixture(scope="module")
def experiment(forked, folder):
    def experiment(*flags, status=0):
        with chdir(folder):
            done = CliRunner().invoke(main, ["experiment", "trial.toml", *map(str, flags)])
        assert done.exit_code == status, done.stderr
        return done

    return experiment


@pytest.fixture(scope="module")
def first(experiment, folder):
    report = experiment("-j", 2, status=1).stdout
    shutil.copytree(folder / "runs/trial", folder / "first")
    return report


def test_it_carries_on_past_a_failed_run_and_reports_it(first, folder):
    assert "broken, seed 1: --max-characters must be" in first
    assert re.search(r"recurrent, seed 1: it scores [\d.]+, but the output keeps little", first)
    assert "orphan, seed 1: it needs broken, which failed" in first
    rows = list(csv.DictReader((folder / "first/results.csv").read_text("utf-8").splitlines()))
    assert [row["runs"] for row in rows] == ["0", "0", "1", "1", "1"]
    assert rows[4]["alpha_faulty"] == "0.000" and 0 < float(rows[4]["p"]) <= 1
    assert all(float(row["perplexity"]) > 1 and int(row["parameters"]) > 1000 for row in rows[2:])
    assert (folder / "first/curves.png").read_bytes().startswith(b"\x89PNG")
    assert len((folder / "first/runs/recurrent/seed1/output.txt").read_text("utf-8").splitlines()) == 8


def test_what_is_done_is_skipped_even_in_a_moved_folder(first, experiment, folder):
    (folder / "data/notes.txt").write_text("No part of training.", "utf-8")
    logs = {path: path.read_bytes() for path in (folder / "first").rglob("*log")}
    again = experiment("--only", "recurrent", "--only", "copying", "--only", "generating", "-o", "first")
    assert again.stdout.splitlines()[2:5] == first.splitlines()[4:7]
    assert {path: path.read_bytes() for path in logs} == logs


def test_scores_need_no_checkpoints(first, experiment, folder):
    shutil.copytree(folder / "first", folder / "light", ignore=shutil.ignore_patterns("*.pt", "*.png"))
    assert (
        experiment("--score-only", "-o", "light", status=1).stdout.splitlines()[:7] == first.splitlines()[:7]
    )
    assert (folder / "light/scores.png").read_bytes().startswith(b"\x89PNG")


def test_flags_from_the_command_line_reach_fairseq(experiment):
    done = experiment("--only", "copying", "--no-score", "-o", "flags", "--", "--max-characters", 0, status=1)
    assert "copying, seed 1: failed: --max-characters must be" in done.stderr


def test_a_damaged_run_fails_alone(first, experiment, folder):
    shutil.copytree(folder / "first", folder / "damaged")
    (folder / "damaged/runs/recurrent/seed1/checkpoint_last.pt").write_bytes(b"half")
    report = experiment("--only", "recurrent", "--only", "copying", "-o", "damaged", status=1).stdout
    assert "is missing or damaged" in report and "| copying | chars | 1 | 0 |" in report


def test_a_killed_run_resumes_but_not_with_other_flags(first, experiment, folder):
    run = folder / "runs/trial/runs/copying/seed1"
    (run / "done").unlink()
    (run / "checkpoint_last.pt").write_bytes(b"half")
    assert "other data or flags" in experiment("--only", "copying", "--set", "updates=9", status=1).stdout
    experiment("--only", "copying")
    assert "@ 4 updates" in (run / "train.log").read_text("utf-8")
