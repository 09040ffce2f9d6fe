"""Which stages are trained, with a stand-in for fairseq that only writes a checkpoint."""

import shutil

import pytest
import torch

from copygec.errors import InputError
from copygec.training import launcher
from copygec.training.flags import settings
from copygec.training.machine import Node
from copygec.training.recipe import read_recipe
from copygec.training.stages import Stages

RECIPE = """format = 1
[stages.a]\ntrain = "--lr {a}"
[stages.b]\ntrain = "--lr {b}"
[stages.c]\ntrain = "--lr 8"\nstart_from = ""
[stages.mean]\naverage = ["b", "c"]
"""


@pytest.fixture
def data(sample_data, tmp_path):
    return shutil.copytree(sample_data, tmp_path / "data")


@pytest.fixture
def make(data, tmp_path, monkeypatch):
    """It returns the stages that were trained, and the last one's weight: the sum of the rates so far."""
    trained = []

    def train(command, arguments, log, **_):
        given = settings(arguments)
        start = torch.load(given["init_from"])["model"]["w"] if "init_from" in given else torch.zeros(1)
        state = {"model": {"w": start + float(given["lr"])}, "optimizer_history": [{"num_updates": 1}]}
        torch.save(state | {"cfg": {"model": {}}}, log.with_name("checkpoint_last.pt"))
        trained.append(log.parent.name)

    monkeypatch.setattr(launcher, "fairseq", train)

    def make(*flags, a=1, b=2):
        trained.clear()
        (tmp_path / "recipe.toml").write_text(RECIPE.format(a=a, b=b))
        stages = Stages(read_recipe(tmp_path / "recipe.toml"), data, tmp_path / "out", flags, Node())
        weight = torch.load(stages.make(lambda _: None))["model"]["w"].item()
        return "".join(trained), weight

    assert make() == ("abc", 5.5)
    return make


def test_what_is_done_is_skipped(make):
    assert make() == make("--num-workers", "4") == make(a="9 --lr 1") == ("", 5.5)


def test_a_changed_stage_runs_again_with_those_that_follow_from_it(make):
    assert make(b=4) == ("b", 6.5)
    assert make(a=3, b=4) == ("ab", 7.5)
    assert make("--seed", "2", a=3, b=4) == ("abc", 7.5)


def test_a_replaced_stage_is_kept_and_comes_back(make):
    make(a=3)
    assert make() == ("", 5.5)
    assert make(a=3) == ("", 6.5)


def test_changed_data_runs_every_stage_again(make, data):
    (data / "dev.tsv").write_text("我\t你\n", "utf-8")
    assert make()[0] == ""
    (data / "train.tsv").write_text("我\t你\n", "utf-8")
    assert make()[0] == "abc"


def test_an_interrupted_stage_goes_on_in_its_folder(make, tmp_path):
    (tmp_path / "out/b/done").unlink()
    assert make() == ("b", 5.5) and not (tmp_path / "out/replaced").exists()


def test_the_users_start_is_for_the_first_stages_and_counts_by_its_contents(make, tmp_path):
    for weight in 10.0, 20.0:
        torch.save({"model": {"w": torch.tensor([weight])}}, tmp_path / "start.pt")
        assert make("--init-from", str(tmp_path / "start.pt")) == ("abc", 5.5 + weight)


@pytest.mark.parametrize(("name", "option"), [("clean.txt", "--clean"), ("dev.tsv", "--dev")])
def test_data_that_a_later_step_needs_is_asked_for_at_once(data, tmp_path, name, option):
    (data / name).write_text("")
    with pytest.raises(InputError, match=f"{name}: missing or empty.*{option}"):
        Stages(read_recipe("small"), data, tmp_path, [], Node())
