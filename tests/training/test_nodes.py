"""Two real processes over gloo, on loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from torch.testing import assert_close

from copygec.research.experiment.plan import Variant
from copygec.research.experiment.runs import Runs
from copygec.training.machine import Node
from copygec.training.recipe import read_recipe
from copygec.training.resuming import peek
from copygec.training.stages import Stages

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("forked")]

# Adam would magnify the rounding of gradients that are nearly zero.
FLAGS = """
--arch copy_transformer_tiny --optimizer sgd --lr 0.1 --dropout 0 --float32 --cpu --disable-validation
--max-tokens 100 --max-update 3 --criterion copygec_loss
"""
RECIPE = f"""format = 1
train = '''{FLAGS}'''
[stages.decoder]\ntask = "copygec_lm"\ntrain = "--criterion cross_entropy"
[stages.dae]\ntask = "copygec_denoising"
[stages.again]\ntask = "copygec_denoising"\ntrain = "--max-update 1"
[stages.mean]\naverage = ["dae", "again"]
[stages.pairs]\ntrain = "--sentence-copying"
"""


@pytest.fixture
def on_two_nodes(monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")

    def on_two_nodes(work):
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        with ThreadPoolExecutor() as pool:
            return list(pool.map(work, [Node(2, rank, address) for rank in (1, 0)]))

    return on_two_nodes


def test_two_nodes_match_one_with_two_batches_an_update(on_two_nodes, sample_data, tmp_path):
    """Nodes that saw the same batch, or left a gradient unshared, would give other weights."""
    (tmp_path / "recipe.toml").write_text(RECIPE)
    recipe = read_recipe(tmp_path / "recipe.toml")
    one = Stages(recipe, sample_data, tmp_path / "one", ["--update-freq=2"], Node()).make(print)
    _, two = on_two_nodes(lambda node: Stages(recipe, sample_data, tmp_path / "two", [], node).make(print))
    assert_close(peek(two)["model"], peek(one)["model"], atol=1e-5, rtol=0)


def test_an_experiment_trains_on_two_nodes(on_two_nodes, sample_data, tmp_path):
    variant = Variant(
        "a", str(sample_data), task="copygec_correction", train=(*FLAGS.split(),), metric="none"
    )
    on_two_nodes(lambda node: Runs({"a": variant}, tmp_path, node).make(variant, 1))
    assert "training on 2 devices" in (tmp_path / "runs/a/seed1/train.log").read_text("utf-8")
