"""`copygec train` by each shipped recipe, for a few updates."""

import json
import re

import pytest
from click.testing import CliRunner

from copygec import Corrector
from copygec.cli.main import main
from copygec.plugin.models.warm_start import saved_architecture
from copygec.training.resuming import saved_settings

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("forked")]


@pytest.fixture
def train(sample_data, tmp_path):
    def train(recipe, *flags):
        arguments = ["train", recipe, sample_data, "-o", tmp_path, "--", *flags]
        done = CliRunner().invoke(main, list(map(str, arguments)))
        assert done.exit_code == 0, done.stderr
        return done.stderr

    return train


def start_of(stage):
    log = (stage / "train.log").read_text("utf-8")
    return next(iter(re.findall(r"loaded from .*/(.*)/checkpoint_\w+.pt", log)), None)


def test_it_reports_draws_curves_exports_and_resumes(train, sample_data, tmp_path):
    flags = "--max-update", 4, "--log-interval", 2
    said = train("tiny", *flags)
    assert re.search(r"dae: update 2, loss [\d.]+\n", said)
    assert re.search(r"finetuned: update 4, validation loss [\d.]+, f05 [\d.]+\n", said)
    assert list((tmp_path / "dae/tensorboard/train_inner").glob("events.*"))
    assert Corrector.load(tmp_path / "model", threshold=0.99).correct("你好。").target == "你好。"
    origin = json.loads((tmp_path / "model/model.json").read_bytes())["origin"]
    assert origin == {
        "recipe": "tiny",
        "data": json.loads((sample_data / "manifest.json").read_bytes())["digest"],
    }
    written = (tmp_path / "model/model.pt").stat().st_mtime_ns
    assert "training" not in train("tiny", *flags)
    assert (tmp_path / "model/model.pt").stat().st_mtime_ns == written

    (tmp_path / "finetuned/done").unlink()
    (tmp_path / "finetuned/checkpoint_last.pt").write_bytes(b"half")
    train("tiny", *flags)
    assert re.search(
        "Loaded checkpoint .* @ 4 updates", (tmp_path / "finetuned/train.log").read_text("utf-8")
    )


def test_base_has_the_shipped_architecture(train, root, tiny_bert, tmp_path):
    train("base", "--bert", tiny_bert, "--max-update", 2, "--max-tokens", 300, "--update-freq", 1)
    assert [start_of(tmp_path / stage) for stage in ("noised", "real", "short")] == [None, "noised", "real"]
    built, shipped = (
        saved_architecture(path / "model.pt", "copy_transformer_bert") | {"bert": None}
        for path in (tmp_path / "model", root / "checkpoints/base")
    )
    assert built == shipped


def test_small_goes_through_its_stages(train, tiny_bert, tmp_path):
    train("small", "--embeddings-from", tiny_bert, "--encoder-embed-dim", 16, "--max-update", 2)
    stages = ["dae", "near", "bigrams", "bigrams-near", "noised", "real"]
    assert [start_of(tmp_path / stage) for stage in stages] == [None, *stages[:-1]]
    assert str(tiny_bert).encode() not in (tmp_path / "model/model.pt").read_bytes()
    # Two updates teach nothing, but the cursor copies from the start.
    text = "我不知道他住在哪儿。"
    assert Corrector.load(tmp_path / "model", threshold=0.9).correct(text).target == text


def test_the_paper_goes_on_while_its_loss_falls_and_f05_does_not_rise(train, tmp_path):
    sizes = ("layers=1", "embed-dim=16", "ffn-embed-dim=16")
    train(
        "paper", *(f"--{side}-{size}" for side in ("encoder", "decoder") for size in sizes), "--max-epoch=6"
    )
    last = tmp_path / "finetuned/checkpoint_last.pt"
    assert "end of epoch 6" in last.with_name("train.log").read_text("utf-8")
    assert saved_settings(last)["best_checkpoint_metric"] == "loss"
