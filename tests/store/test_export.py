import json
from argparse import Namespace

import pytest
import torch
from click.testing import CliRunner

from copygec import Corrector
from copygec.cli.main import main
from copygec.network.checkpoint import read_checkpoint
from copygec.store.export import export
from copygec.store.shipped import SHIPPED, find_checkpoint, find_model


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


def test_tied_embeddings_are_stored_once_even_if_they_were_saved_apart(tmp_path):
    state = read_checkpoint(SHIPPED / "small/model.pt")
    state["model"] = {name: tensor.clone() for name, tensor in state["model"].items()}
    torch.save(state, tmp_path / "trained.pt")
    export(tmp_path / "trained.pt", tmp_path / "out", 0.25)
    weights = read_checkpoint(tmp_path / "out/model.pt")["model"]
    assert len({tensor.data_ptr() for tensor in weights.values()}) == len(weights) - 2
    assert all(torch.equal(weights[name], tensor) for name, tensor in state["model"].items())


def test_the_command_stores_the_threshold_that_it_marks(tmp_path):
    (tmp_path / "dev.tsv").write_text("我不知到他住在哪儿。\t我不知道他住在哪儿。\n你好。\t你好。\n", "utf-8")
    result = CliRunner().invoke(main, ["export", "small", str(tmp_path / "dev.tsv"), str(tmp_path / "out")])
    (marked,) = (line.split() for line in result.stdout.splitlines() if "stored" in line)
    assert marked[1:4] == ["100.00"] * 3
    assert find_model(tmp_path / "out").threshold == float(marked[0])
    assert Corrector.load(tmp_path / "out").correct("我不知到他住在哪儿。").target == "我不知道他住在哪儿。"


def test_an_ensemble_is_one_folder_that_can_be_exported_onto_itself(tmp_path, save_model):
    export([save_model("a.pt"), save_model("b.pt", "copy_transformer_bert")], tmp_path / "out", 0.25)
    first = json.loads((tmp_path / "out/model.json").read_text())
    assert [(m["file"], bool(m["encoder"])) for m in first["members"]] == [
        ("model.pt", False),
        ("model2.pt", True),
    ]
    export(tmp_path / "out", tmp_path / "out", 0.4)
    assert find_model(tmp_path / "out").threshold == 0.4
    assert Corrector.load(tmp_path / "out").correct("我很好").target == "我很好"
    with pytest.raises(ValueError, match=r"ensemble; name one .*model2\.pt"):
        find_checkpoint(tmp_path / "out")
