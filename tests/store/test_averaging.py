import pytest
import torch

from copygec.errors import InputError
from copygec.store.averaging import average


def save(path, value, dictionary=(1, 2)):
    tied = torch.tensor([value, 1.0])
    torch.save({"cfg": {}, "model": {"a": tied, "b": tied, "stamp": torch.tensor(dictionary)}}, path)
    return path


def test_weights_are_averaged_and_stay_tied(tmp_path):
    average([save(tmp_path / f"{value}.pt", value) for value in (1.0, 2.0, 6.0)], tmp_path / "mean.pt")
    weights = torch.load(tmp_path / "mean.pt")["model"]
    assert weights["a"].tolist() == [3, 1] and weights["stamp"].tolist() == [1, 2]
    assert weights["a"].data_ptr() == weights["b"].data_ptr()


def test_another_dictionary_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"b\.pt: its architecture or dictionary"):
        average([save(tmp_path / "a.pt", 1.0), save(tmp_path / "b.pt", 1.0, (2, 1))], tmp_path / "mean.pt")


def test_a_start_without_coverage_counts_as_zero_there(tmp_path):
    for name, weights in ("new", {"a": 4.0, "decoder.coverage.lean": 6.0}), ("old", {"a": 2.0}):
        torch.save({"cfg": {}, "model": {k: torch.tensor([v]) for k, v in weights.items()}}, tmp_path / name)
    average([tmp_path / "new", tmp_path / "old"], tmp_path / "mean.pt")
    assert torch.load(tmp_path / "mean.pt")["model"] == {"a": 3, "decoder.coverage.lean": 3}
