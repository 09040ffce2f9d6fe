"""What the launcher does around fairseq, which is replaced by a function."""

from dataclasses import replace

import pytest
import torch

from copygec.training import launcher
from copygec.training.commands import RunFailed
from copygec.training.flags import settings
from copygec.training.launcher import Run, complete
from copygec.training.resuming import updates


def save(path, count):
    torch.save({"optimizer_history": [{"num_updates": count}], "cfg": {"model": {}}}, path)


@pytest.fixture
def run(tmp_path):
    return Run(tmp_path, tmp_path / "data", ["--lr-scheduler", "polynomial_decay", "--max-update", "70"])


def test_the_rate_decays_over_the_updates_that_the_user_asks_for(run):
    assert settings(run.arguments())["total_num_update"] == "70"
    assert settings(replace(run, overrides=["--max-update=9"]).arguments())["total_num_update"] == "9"


def test_fairseq_finds_a_whole_last_checkpoint_and_the_best_is_returned(run, tmp_path, monkeypatch):
    found = []
    monkeypatch.setattr(launcher, "fairseq", lambda *_, **__: found.append(updates(last)))
    last, best = tmp_path / "checkpoint_last.pt", tmp_path / "checkpoint_best.pt"
    (tmp_path / "begun").write_bytes(b"inputs")
    save(best, 5)
    save(tmp_path / "checkpoint_1_10.pt", 10)
    last.write_bytes(b"half")
    assert complete(run, b"inputs", "") == best
    assert found == [10]


def test_a_run_that_saved_nothing_is_not_done(run, tmp_path, monkeypatch):
    monkeypatch.setattr(launcher, "fairseq", lambda *_, **__: None)
    with pytest.raises(RunFailed, match="training left no checkpoint"):
        complete(run, b"inputs", "")
    assert not (tmp_path / "done").exists()
