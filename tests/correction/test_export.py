from argparse import Namespace

import torch

from copygec.correction.export import export
from copygec.correction.shipped import SHIPPED
from copygec.network.checkpoint import read_checkpoint


def test_an_exported_model_names_no_folder_or_host(tmp_path):
    state = read_checkpoint(SHIPPED / "small/model.pt")
    state["cfg"]["distributed_training"]["distributed_init_method"] = "tcp://private-host:29500"
    state["cfg"]["checkpoint"]["save_dir"] = "private/run"
    state["cfg"]["model"] = Namespace(**vars(state["cfg"]["model"]) | {"data": "private/data"})
    torch.save(state, tmp_path / "trained.pt")
    export(tmp_path / "trained.pt", tmp_path / "out", 0.25)
    assert b"private" in (tmp_path / "trained.pt").read_bytes()
    assert b"private" not in (tmp_path / "out/model.pt").read_bytes()
    assert read_checkpoint(tmp_path / "out/model.pt")["copygec"] == {"threshold": 0.25}
