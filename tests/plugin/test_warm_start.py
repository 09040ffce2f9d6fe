import logging

import pytest
import torch
from fairseq import options
from fairseq.dataclass.utils import convert_namespace_to_omegaconf
from fairseq.models import ARCH_CONFIG_REGISTRY

from copygec.errors import InputError
from copygec.plugin.models.language_model import DecoderLanguageModel
from copygec.plugin.models.warm_start import warm_start


def save(model, path):
    torch.save({"model": model.state_dict(), "cfg": {}}, path)
    return path


def test_a_language_model_gives_all_but_the_source_side(build_model, tmp_path, caplog):
    model = build_model("copy_transformer")
    before = {name: weight.clone() for name, weight in model.named_parameters()}
    language_model = DecoderLanguageModel(model.args, model.decoder.dictionary)
    for weight in language_model.parameters():
        weight.data.fill_(7)
    with caplog.at_level(logging.INFO):
        warm_start(model, model.stamp, save(language_model, tmp_path / "lm.pt"))
    for name, weight in model.named_parameters():
        is_new = (
            name.startswith(("encoder.layers", "labeller")) or "encoder_attn" in name or "copy_att" in name
        )
        assert torch.equal(weight, before[name] if is_new else torch.full_like(weight, 7)), name
    loaded, fresh = caplog.messages
    assert "decoder.layers.*.self_attn" in loaded and "encoder.embed_tokens" in loaded
    assert "decoder.layers.*.encoder_attn" in fresh and "decoder.copy_attention" in fresh


class RunsCode:
    def __reduce__(self):
        return print, ("code ran",)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda build, path: None, "No such file"),
        (lambda build, path: path.write_bytes(b"PK\3\4 half a file"), "not a whole checkpoint"),
        (lambda build, path: torch.save({"model": RunsCode(), "cfg": {}}, path), "more than weights"),
        (lambda build, path: save(torch.nn.Linear(1, 1), path), "not a checkpoint of a copygec model"),
        (lambda build, path: save(build(characters="甲乙"), path), "another dictionary"),
        (lambda build, path: save(build(encoder_layers=3), path), "is absent; use the same --arch"),
        (
            lambda build, path: save(build(encoder_ffn_embed_dim=8), path),
            r"is \[8, 16\] and the model's is \[32",
        ),
    ],
)
def test_a_bad_checkpoint_stops_with_the_cause(build_model, tmp_path, write, message):
    write(build_model, tmp_path / "a.pt")
    model = build_model()
    with pytest.raises(InputError, match=f"a.pt: .*{message}"):
        warm_start(model, model.stamp, tmp_path / "a.pt")


def parse(arch, start, *flags):
    arguments = ["data", "--task", "copygec_correction", "--arch", arch, "--init-from", str(start), *flags]
    return options.parse_args_and_arch(options.get_training_parser(), arguments)


def test_the_architecture_comes_from_the_checkpoint_unless_it_is_given(build_model, tmp_path):
    model = build_model("copy_transformer_bert", adapter_rank=3, coverage=True, dropout=0.3)
    torch.save({"model": model.state_dict(), "cfg": {"model": model.args}}, tmp_path / "a.pt")
    args = parse("copy_transformer_bert", tmp_path / "a.pt", "--bert-trained-layers", "2")
    assert (args.adapter_rank, args.coverage, args.decoder_layers, args.bert) == (3, True, 2, model.args.bert)
    assert (args.bert_trained_layers, args.dropout) == (2, 0)


@pytest.mark.parametrize(
    ("arch", "name"), [("copy_transformer_small", "base"), ("copy_transformer_bert", "small")]
)
def test_a_shipped_model_of_the_other_kind_names_its_recipe(build_model, arch, name):
    with pytest.raises(SystemExit, match=f"use RECIPE={name}"):
        parse(arch, name)


def test_a_saved_model_no_longer_needs_the_checkpoint_that_it_started_from(build_model, tmp_path):
    model = build_model(bigrams=8)
    torch.save({"model": model.state_dict(), "cfg": {"model": model.args}}, tmp_path / "a.pt")
    saved = convert_namespace_to_omegaconf(
        parse("copy_transformer_tiny", tmp_path / "a.pt", "--bigrams", "0")
    ).model
    (tmp_path / "a.pt").unlink()
    ARCH_CONFIG_REGISTRY[saved.arch](saved)  # As fairseq does when it loads a checkpoint.
    assert saved.bigrams == 8


@pytest.mark.parametrize("flag", ["--finetune-from-model", "--restore-file"])
def test_fairseqs_own_flags_take_an_exported_models_architecture(root, flag):
    args = parse("copy_transformer_small", "", flag, str(root / "checkpoints/small/model.pt"))
    assert args.bigrams == 200_000
