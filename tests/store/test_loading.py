"""Damaged files, another BERT, and devices that don't work."""

import json
import shutil
from argparse import Namespace

import pytest
import torch
from click.testing import CliRunner
from safetensors.torch import load_file

from copygec import Corrector
from copygec.cli.main import main
from copygec.store.device import choose_device
from copygec.store.export import export
from copygec.store.loading import load_ensemble


def overwrite(path):
    data = path.read_bytes()
    middle = len(data) // 2
    path.write_bytes(data[:middle] + bytes(range(256)) * 16 + data[middle + 4096 :])


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])


@pytest.fixture
def exported(save_model, tmp_path):
    export(save_model("a.pt", "copy_transformer_bert"), tmp_path / "model", 0.25)
    return tmp_path / "model"


@pytest.fixture
def bert(tiny_bert, tmp_path):
    return shutil.copytree(tiny_bert, tmp_path / "bert")


@pytest.mark.parametrize("damage", [overwrite, truncate])
@pytest.mark.parametrize("name", ["", "model.pt"])
def test_a_damaged_checkpoint_is_named_with_or_without_its_manifest(exported, damage, name):
    damage(exported / "model.pt")
    with pytest.raises(ValueError, match=r"model\.pt: .*(damaged|not a whole checkpoint)"):
        Corrector.load(exported / name)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3, "members": "anything"}, "model format 3 is unknown"),
        ({"members": []}, "not a manifest"),
        ({"members": [{"file": "model.pt"}]}, "not a manifest"),
        ({"threshold": "high"}, "not a manifest"),
        ({"members": [{"file": "gone.pt", "sha256": "0", "encoder": None}]}, r"gone\.pt: No such file"),
    ],
)
def test_a_bad_manifest_is_named(exported, change, message):
    path = exported / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ValueError, match=message):
        Corrector.load(exported)


def test_each_model_brings_its_threshold(exported, save_model):
    bare = save_model("b.pt")
    assert [load_ensemble(names).threshold for names in ([exported], [bare], [exported, bare])] == [
        0.25,
        0.5,
        0.375,
    ]


def test_unequal_dictionaries_make_no_ensemble(save_model):
    with pytest.raises(ValueError, match=r"b\.pt: its dictionary is not that of .*a\.pt"):
        Corrector.load([save_model("a.pt"), save_model("b.pt", characters="甲乙")])


def test_a_copy_of_the_encoder_in_another_format_is_accepted(exported, bert):
    torch.save(load_file(bert / "model.safetensors"), bert / "pytorch_model.bin")
    (bert / "model.safetensors").unlink()
    (bert / "vocab.txt").write_bytes((bert / "vocab.txt").read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    copied, original = (load_ensemble([exported], bert=folder).networks[0] for folder in (bert, None))
    source = torch.tensor([[4, 5, 2]])
    assert torch.equal(copied.encoder(source).states, original.encoder(source).states)


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("model.safetensors", overwrite),
        ("model.safetensors", truncate),
        ("config.json", truncate),
        ("vocab.txt", truncate),
    ],
)
def test_a_damaged_encoder_is_named(exported, bert, file, damage):
    damage(bert / file)
    with pytest.raises(ValueError, match=f"{file}: this file is damaged"):
        Corrector.load(exported, bert=bert)


def test_the_encoders_folder_must_be_there(exported, bert):
    with pytest.raises(ValueError, match="absent: not a folder"):
        Corrector.load(exported, bert="absent")
    (bert / "vocab.txt").unlink()
    with pytest.raises(ValueError, match=r"has no vocab\.txt"):
        Corrector.load(exported, bert=bert)


@pytest.mark.parametrize("precision", ["bfloat16", "int8"])
def test_a_lower_precision_is_used_and_is_close(exported, precision):
    source = torch.tensor([[4, 5, 6, 7, 2]])
    exact, found = (
        load_ensemble([exported], "cpu", each).networks[0].encoder(source).states
        for each in ("float32", precision)
    )
    assert 0 < (found - exact).norm() / exact.norm() < 0.1


def test_a_card_without_kernels_gives_the_cpu_and_a_notice(monkeypatch, caplog):
    def no_kernels(*size, device):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nAdvice.")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", no_kernels)
    assert choose_device("auto", "auto").type == "cpu"
    assert "using the CPU" in caplog.text and "no kernel image" in caplog.text
    with pytest.raises(ValueError, match=r"no kernel image.*--device cpu"):
        choose_device("cuda", "auto")


@pytest.mark.parametrize(
    "options", [{"device": "gpu"}, {"device": "cuda:99"}, {"device": "meta"}, {"precision": "int4"}]
)
def test_an_unusable_device_or_precision_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Corrector.load("small", **options)


@pytest.mark.parametrize("symbols", [["我", "很", "高兴"], ["the", "cat", "a"]])
@pytest.mark.parametrize("command", ["correct", "export"])
def test_a_model_of_words_is_sent_to_fairseq(save_model, root, tmp_path, symbols, command):
    path, dev = save_model("a.pt", characters=symbols), root / "scripts/sample/dev.tsv"
    arguments = ["--model", path] if command == "correct" else [path, dev, tmp_path / "out"]
    done = CliRunner().invoke(main, [command, *map(str, arguments)], input="我很高心")
    assert done.exit_code == 2 and "reads words" in done.stderr and "fairseq-generate" in done.stderr


def test_a_few_latin_words_and_fairseqs_padding_make_no_model_of_words(save_model):
    symbols = ["我", "很", "iPhone", *(f"madeupword000{n}" for n in range(5))]
    assert load_ensemble([save_model("a.pt", characters=symbols)]).networks


def test_another_plugins_subclass_is_refused_but_not_its_own_sizes(build_model, tmp_path):
    from copygec.plugin.models.copy_transformer import CopyTransformer

    class Theirs(CopyTransformer):
        pass

    def save(kind):
        ours = build_model()
        dictionary, ours.args.arch = ours.decoder.dictionary, "their_arch"
        task = Namespace(source_dictionary=dictionary, target_dictionary=dictionary)
        model = kind.build_model(ours.args, task) if kind else ours
        torch.save({"model": model.state_dict(), "cfg": {"model": model.args}}, tmp_path / "a.pt")
        return [tmp_path / "a.pt"]

    assert load_ensemble(save(CopyTransformer)).networks
    for kind in Theirs, None:  # A released version didn't record who built a model.
        with pytest.raises(ValueError, match=r"a\.pt: its --arch their_arch .*fairseq-generate"):
            load_ensemble(save(kind))
