"""Correcting and training on a GPU."""

import json
import math
from pathlib import Path

import pytest
import torch

from copygec import Corrector
from copygec.store.loading import load_ensemble

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA card")]
ROOT = Path(__file__).resolve().parents[2]
TEXTS = ["我不知到他住在哪儿。", "𠮷野家和犇鱻店都好吃😀", "今天天气很好。", "我们去公园" * 30]


@pytest.fixture
def bert_model(save_model):
    return save_model("bert.pt", "copy_transformer_bert", coverage=True, likeness=True)


def test_the_default_device_is_the_card_unless_int8_is_asked_for():
    devices = [
        load_ensemble(["small"], precision=p).networks[0].labeller.weight.device for p in ("auto", "int8")
    ]
    assert [device.type for device in devices] == ["cuda", "cpu"]
    with pytest.raises(ValueError, match="int8 is for a CPU"):
        Corrector.load("small", device="cuda", precision="int8")


@pytest.mark.parametrize("beam", [None, 3])
def test_small_makes_the_same_edits_as_on_the_cpu(beam):
    on_cpu, on_card = (
        list(Corrector.load("small", device=device, beam=beam).correct_many(TEXTS))
        for device in ("cpu", "cuda")
    )
    assert [c.target for c in on_card] == [c.target for c in on_cpu]
    assert on_card[0].target == "我不知道他住在哪儿。"
    assert on_card[0].edits[0].confidence == pytest.approx(on_cpu[0].edits[0].confidence, abs=0.01)


@pytest.mark.parametrize(("precision", "tolerance"), [("auto", 1e-3), ("float32", 1e-3), ("bfloat16", 0.1)])
def test_a_bert_model_gives_the_cpus_logits(bert_model, precision, tolerance):
    source, history = (
        torch.tensor([[4, 5, 6, 7, 2], [10, 11, 2, 1, 1]]),
        torch.tensor([[2, 4, 5], [2, 10, 11]]),
    )
    (exact,), _ = load_ensemble([bert_model], "cpu", "float32")
    (on_card,), _ = load_ensemble([bert_model], "cuda", precision)
    expected, found = exact(source, None, history)[0], on_card(source.cuda(), None, history.cuda())[0].cpu()
    assert (found - expected).norm() / expected.norm() < tolerance
    corrector = Corrector.load(bert_model, device="cuda", precision=precision)
    assert corrector.correct("我很高心龘。").target == "我很高心龘。"  # With a cursor, it copies untrained.


def test_the_command_takes_the_device_and_precision(run):
    flags = "--model", "small", "--device", "cuda", "--precision", "bfloat16"
    done = run("python", "-m", "copygec", "correct", *flags, stdin=TEXTS[0], cwd=ROOT)
    assert done.stdout == "我不知道他住在哪儿。"


@pytest.mark.parametrize("optimiser", ["adam", "copygec_muon"])
@pytest.mark.parametrize("arch", ["copy_transformer_tiny", "copy_transformer_bert"])
def test_half_precision_training_learns(run, tiny_bert, tmp_path, arch, optimiser):
    (tmp_path / "dict.txt").write_text("".join(f"{c} 1\n" for c in "我很高心兴。你好他们的"), "utf-8")
    pairs = "我很高心。\t我很高兴。\n他们很高心龘。\t他们很高兴龘。\n你好。\t你好。\n" * 40
    for split in "train", "valid":
        (tmp_path / f"{split}.tsv").write_text(pairs, "utf-8")
    flags = (
        f"--task copygec_correction --criterion copygec_loss --arch {arch} --optimizer {optimiser} --coverage"
    )
    flags += (
        " --lr 3e-3 --max-epoch 4 --batch-size 12 --no-epoch-checkpoints --num-workers 0 --log-format json"
    )
    flags += " --fp16 --fp16-init-scale 4 --distributed-world-size 1"
    if "bert" in arch:
        flags += f" --bert {tiny_bert} --bert-trained-layers 2 --adapter-rank 8 --likeness"
    train = "python", "-m", "fairseq_cli.train", tmp_path, "--user-dir", ROOT / "copygec"
    done = run(*train, "--save-dir", tmp_path, *flags.split())
    lines = [line for line in (done.stdout + done.stderr).splitlines() if '"train_loss"' in line]
    losses = [float(json.loads(line[line.index("{") :])["train_loss"]) for line in lines]
    assert all(map(math.isfinite, losses)) and losses[-1] < losses[0] / 2
    assert Corrector.load(tmp_path / "checkpoint_last.pt", threshold=0).correct("你好。").target == "你好。"
