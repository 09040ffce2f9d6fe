import psutil
import pytest
import torch

from copygec.errors import InputError
from copygec.training.commands import alone_in, run
from copygec.training.resuming import begin, digest, newest_checkpoint, restore_copies, updates


def save(path, count):
    torch.save({"optimizer_history": [{"num_updates": count}]}, path)


def test_a_run_may_begin_afresh_until_it_has_a_checkpoint(tmp_path):
    record = tmp_path / "run/begun"
    assert begin(record, b"first", "") is None
    assert begin(record, b"second", "") is None
    save(tmp_path / "run/checkpoint_last.pt", 5)
    assert begin(record, b"second", "") == tmp_path / "run/checkpoint_last.pt"
    with pytest.raises(InputError, match="run: holds a run on other data; move it away"):
        begin(record, b"first", "on other data")
    assert record.read_bytes() == b"second"


@pytest.mark.parametrize("is_begun", [True, False])
def test_copies_are_made_again_from_the_furthest_checkpoint(tmp_path, is_begun):
    save(tmp_path / "checkpoint_1_9.pt", 9)
    save(tmp_path / "checkpoint_1_10.pt", 10)
    copies = tmp_path / "checkpoint_last.pt", tmp_path / "checkpoint_best.pt"
    for copy in copies:
        copy.write_bytes(b"half") if is_begun else save(copy, 9)
    restore_copies(newest_checkpoint(tmp_path))
    assert list(map(updates, copies)) == [10, 10 if is_begun else 9]


def test_a_run_with_no_whole_checkpoint_is_not_silently_begun_again(tmp_path):
    (tmp_path / "checkpoint_last.pt").write_bytes(b"half")
    with pytest.raises(InputError, match="every checkpoint is damaged"):
        newest_checkpoint(tmp_path)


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


def test_a_command_is_followed_line_by_line_and_stopped_with_us(tmp_path, monkeypatch):
    program = "import os, time\ndef cli_main():\n    print(os.getpid())\n    time.sleep(600)"
    (tmp_path / "waiting.py").write_text(program)
    monkeypatch.chdir(tmp_path)

    def interrupt(line):
        raise KeyboardInterrupt(int(line))

    with pytest.raises(KeyboardInterrupt) as stopped:
        run("waiting", [], tmp_path / "log", on_line=interrupt)
    assert not psutil.pid_exists(stopped.value.args[0])
