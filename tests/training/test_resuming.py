import pytest
import torch

from copygec.errors import InputError
from copygec.training.commands import alone_in
from copygec.training.resuming import digest, resume


def save(path, updates):
    torch.save({"optimizer_history": [{"num_updates": updates}]}, path)


def test_a_run_may_begin_afresh_until_it_has_a_checkpoint(tmp_path):
    record = tmp_path / "run/begun"
    assert resume(record, b"first", "") is None
    assert resume(record, b"second", "") is None
    save(tmp_path / "run/checkpoint_last.pt", 5)
    assert resume(record, b"second", "") == tmp_path / "run/checkpoint_last.pt"
    with pytest.raises(InputError, match="run: holds a run on other data; move it away"):
        resume(record, b"first", "on other data")
    assert record.read_bytes() == b"second"


def test_a_half_written_copy_is_made_again_from_the_furthest_checkpoint(tmp_path):
    resume(tmp_path / "begun", b"", "")
    save(tmp_path / "checkpoint_1_9.pt", 9)
    save(tmp_path / "checkpoint_1_10.pt", 10)
    (tmp_path / "checkpoint_last.pt").write_bytes(b"half")
    assert resume(tmp_path / "begun", b"", "").name == "checkpoint_1_10.pt"
    assert (tmp_path / "checkpoint_last.pt").read_bytes() == (tmp_path / "checkpoint_1_10.pt").read_bytes()


def test_a_folder_counts_by_what_training_reads_in_it(tmp_path):
    for name, pairs in ("a", "1"), ("b", "1"), ("c", "2"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "train.tsv").write_text(pairs)
        (tmp_path / name / "notes.txt").write_text(name)
    assert digest(tmp_path / "a") == digest(tmp_path / "b") != digest(tmp_path / "c")


def test_a_folder_takes_one_command_at_a_time(tmp_path):
    with alone_in(tmp_path), pytest.raises(InputError, match="another command"), alone_in(tmp_path):
        pass
    with alone_in(tmp_path):
        pass
