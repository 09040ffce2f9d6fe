"""The plain torch network, held against fairseq's own layers with the same weights."""

from argparse import Namespace
from types import SimpleNamespace

import pytest
import torch
from fairseq.models.transformer import TransformerConfig, TransformerDecoderBase, TransformerEncoderBase
from torch.testing import assert_close

from copygec.plugin.models.copy_transformer import CopyTransformer

PAIRS = ("我很高心龘。", "我很高兴龘。"), ("好", "你们好"), ("他们的的好", "他们好")
PRE_NORM = {"encoder_normalize_before": True, "decoder_normalize_before": True}
FLAGS = [
    {},
    PRE_NORM,
    PRE_NORM | {"no_decoder_final_norm": True},
    {"encoder_learned_pos": True, "decoder_learned_pos": True},
    {"layernorm_embedding": True, "no_scale_embedding": True},
    {"no_token_positional_embeddings": True},
    {"encoder_attention_heads": 1, "decoder_attention_heads": 4, "decoder_ffn_embed_dim": 8},
    {"cross_self_attention": True},
    *({"activation_fn": name} for name in ("gelu", "gelu_accurate", "tanh", "linear")),
]


def stock(kind, model, ours):
    """fairseq's module, which must want exactly our parameters, in our order, but for copying's."""
    cfg = TransformerConfig.from_namespace(model.args)
    cfg.share_decoder_input_output_embed = True
    theirs = kind(cfg, ours.dictionary, ours.embed_tokens).eval()
    theirs.load_state_dict({name: w for name, w in ours.state_dict().items() if "copy_" not in name})
    names = [name for name, _ in ours.named_parameters() if "copy_" not in name]
    assert names == [name for name, _ in theirs.named_parameters()]  # An optimiser's state goes by order.
    return theirs


@pytest.mark.parametrize("flags", FLAGS, ids=lambda flags: "+".join(flags))
def test_states_and_logits_are_fairseqs(build_model, make_batch, flags):
    model = build_model("copy_transformer", **flags)
    for weight in model.parameters():  # Biases and norms start out alike, which would hide a mix-up.
        weight.data += 0.1 * torch.randn_like(weight)
    net_input = make_batch(model, *PAIRS)["net_input"]
    source, history = net_input["src_tokens"], net_input["prev_output_tokens"]
    source[1] = source[1].roll(5)  # The stock task pads on the left.
    encoded = stock(TransformerEncoderBase, model, model.encoder)(source)
    expected = encoded["encoder_out"][0].transpose(0, 1)
    assert_close(model.encoder(source).states[source != 1], expected[source != 1], atol=1e-5, rtol=0)
    logits, _ = stock(TransformerDecoderBase, model, model.decoder)(history, encoded)
    assert_close(model(**net_input)[0][history != 1], logits[history != 1], atol=1e-5, rtol=0)


def gradients(model, net_input):
    torch.manual_seed(0)
    model.train()(**net_input)[0].square().sum().backward()
    return {name: weight.grad for name, weight in model.named_parameters() if weight.grad is not None}


def built_by_fairseq(model, **flags):
    dictionary = model.decoder.dictionary
    task = SimpleNamespace(source_dictionary=dictionary, target_dictionary=dictionary)
    built = CopyTransformer.build_model(Namespace(**vars(model.args) | flags), task)
    built.load_state_dict(model.state_dict(), strict=False)
    return built


def test_checkpointed_activations_give_the_same_gradients(build_model, make_batch):
    model = build_model()
    net_input = make_batch(model, *PAIRS)["net_input"]
    checkpointed, calls = built_by_fairseq(model, checkpoint_activations=True), []
    checkpointed.decoder.layers[0].fc1.register_forward_hook(lambda *_: calls.append(1))
    assert_close(gradients(checkpointed, net_input), gradients(model, net_input))
    assert len(calls) == 2


@pytest.mark.parametrize(
    "flags",
    [
        {"dropout": 0.5},
        {"attention_dropout": 0.5},
        {"activation_dropout": 0.5},
        {"encoder_layerdrop": 1},
        {"decoder_layerdrop": 1},
    ],
    ids=lambda flags: "+".join(flags),
)
def test_regularisers_act_in_training_alone(build_model, make_batch, flags):
    model = build_model()
    net_input = make_batch(model, *PAIRS)["net_input"]
    plain, noisy = model(**net_input)[0], built_by_fairseq(model, **flags)
    assert_close(noisy.eval()(**net_input)[0], plain)
    assert not torch.allclose(noisy.train()(**net_input)[0], plain, atol=1e-3)


def test_quantisation_noise_drops_blocks_of_weights(build_model, make_batch):
    model = built_by_fairseq(build_model(), quant_noise_pq=0.5)
    model.train()(**make_batch(model, *PAIRS)["net_input"])
    assert 0.3 < (model.encoder.layers[0].fc1.weight == 0).float().mean() < 0.7


@pytest.mark.slow
def test_correction_needs_no_fairseq(run):
    program = (
        "import sys; from copygec import Corrector;"
        "print(Corrector.load('small').correct('我不知到。').target, 'fairseq' in sys.modules)"
    )
    assert run("python", "-c", program).stdout == "我不知道。 False\n"
