import pytest

from copygec.errors import InputError
from copygec.training import machine
from copygec.training.flags import settings
from copygec.training.machine import Gpus, Node

RECIPE = {"task": "copygec_correction", "max_tokens": "4000", "update_freq": "3"}
LARGE, SMALL, OLD = Gpus(2, 80, True), Gpus(1, 6, True), Gpus(1, 12, False)


@pytest.fixture
def chosen(monkeypatch):
    monkeypatch.setattr(machine.os, "cpu_count", lambda: 8)

    def chosen(gpus, fixed=None, begun=None, node=None):
        monkeypatch.setattr(machine, "find_gpus", lambda: gpus)
        return settings(
            machine.machine_flags(RECIPE | (fixed or {}), fixed or {}, begun or {}, node or Node())
        )

    return chosen


def test_a_cpu_runs_the_recipe_as_it_is(chosen):
    assert chosen(Gpus()) == chosen(LARGE, {"cpu": ""}) == {"num_workers": "0"}


def test_a_gpu_takes_each_update_in_as_few_batches_as_fit(chosen):
    assert chosen(LARGE) == {"num_workers": "3", "fp16": "", "max_tokens": "12000", "update_freq": "1"}
    assert chosen(SMALL) == {"num_workers": "6", "fp16": "", "max_tokens": "3000", "update_freq": "4"}
    assert "fp16" not in chosen(OLD)


def test_the_users_own_flags_stand(chosen):
    assert chosen(LARGE, {"max_tokens": "100", "num_workers": "1", "float32": ""}) == {}


def test_a_run_resumes_in_its_own_precision_and_batches(chosen):
    begun = {"fp16": False, "max_tokens": 6000, "update_freq": [2]}
    assert chosen(LARGE, begun=begun) == {"num_workers": "3", "max_tokens": "6000", "update_freq": "2"}
    assert chosen(OLD, begun=begun | {"fp16": True, "max_tokens": 50}) == {"num_workers": "6", "fp16": ""}


def test_each_gpu_of_each_node_has_a_rank(chosen):
    flags = chosen(LARGE, node=Node(3, 2, "first:1"))
    assert (flags["distributed_world_size"], flags["distributed_rank"]) == ("6", "4")
    assert "cpu" not in flags and "cpu" in chosen(Gpus(), node=Node(3, 2, "first:1"))


@pytest.mark.parametrize(("rank", "address", "cause"), [("2", "a:1", "NODE_RANK"), ("1", "a", "ADDRESS")])
def test_a_bad_node_is_named(monkeypatch, rank, address, cause):
    for name, value in {"NODES": "2", "NODE_RANK": rank, "ADDRESS": address}.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=cause):
        Node.from_environment()
