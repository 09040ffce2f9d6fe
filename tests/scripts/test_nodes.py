"""Two real processes over gloo, on loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from torch.testing import assert_close

from copygec.training.resuming import peek

pytestmark = pytest.mark.slow

# Adam would magnify the rounding of gradients that are nearly zero.
FLAGS = ["--optimizer=sgd", "--lr=0.1", "--dropout=0", "--float32", "--cpu", "--disable-validation"]


@pytest.fixture(scope="module")
def train(run, root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nodes")
    run("bash", root / "scripts/prepare_data.sh", "data", cwd=folder)

    def train(script, name, nodes, *flags):
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        command = "bash", root / "scripts" / script, "data", name, *FLAGS, "--max-tokens=100", *flags
        shared = {"RECIPE": "tiny", "NODES": str(nodes), "ADDRESS": address, "GLOO_SOCKET_IFNAME": "lo"}
        with ThreadPoolExecutor() as pool:
            list(
                pool.map(lambda rank: run(*command, cwd=folder, NODE_RANK=str(rank), **shared), range(nodes))
            )
        return peek(folder / name / "checkpoint_last.pt")

    return train


@pytest.mark.parametrize(
    ("script", "flags"),
    [("finetune.sh", ["--sentence-copying"]), ("pretrain_dae.sh", []), ("pretrain_decoder.sh", [])],
)
def test_two_nodes_match_one_with_two_batches_an_update(train, script, flags):
    """Nodes that saw the same batch, or left a gradient unshared, would give other weights."""
    flags = [*flags, "--max-update=3"]
    one = train(script, f"one-{script}", 1, *flags, "--update-freq=2")
    two = train(script, f"two-{script}", 2, *flags)
    assert_close(two["model"], one["model"], atol=1e-5, rtol=0)
