import pytest
import torch
from transformers import BertForMaskedLM

from copygec.network.precision import frozen_product, has_int8

ARCH = "copy_transformer_bert"


def test_the_encoder_and_head_are_berts_own(build_model, make_batch, tiny_bert):
    model = build_model(ARCH, characters="很我“A龘")
    source = make_batch(model, ("我很“A龘靐", "我"))["net_input"]["src_tokens"]
    # [CLS] 我 很 " a [UNK] [UNK] [SEP], by the fixture's vocabulary.
    expected = BertForMaskedLM.from_pretrained(tiny_bert)(
        torch.tensor([[2, 7, 8, 5, 6, 1, 1, 3]]), output_hidden_states=True
    )
    states = model.encoder(source).bert_states
    torch.testing.assert_close(states, expected.hidden_states[-1][:, 1:], atol=1e-4, rtol=0)
    logits = model.decoder.output_layer(states)
    torch.testing.assert_close(logits[..., 4:6], expected.logits[:, 1:, [8, 7]], atol=1e-4, rtol=0)


@pytest.mark.parametrize(("rank", "trained"), [(2, 2 * (32 + 96 + 32 + 32 + 2 * 96)), (0, 8 * 32 * 32 + 224)])
def test_a_checkpoint_holds_only_what_is_trained(build_model, rank, trained):
    weights = build_model(ARCH, adapter_rank=rank).state_dict()
    of_bert = {
        name: w for name, w in weights.items() if name.startswith("encoder.") and "project" not in name
    }
    assert all(name.startswith("encoder.layers.1.") for name in of_bert)
    assert sum(w.numel() for w in of_bert.values()) == trained
    assert not any("embed_tokens" in name or "output_projection" in name for name in weights)


def test_merging_the_adapters_changes_nothing(build_model, make_batch):
    model = build_model(ARCH)
    net_input = make_batch(model, ("我很高心", "我很高兴"))["net_input"]
    plain = model(**net_input)[0]
    for name, weight in model.named_parameters():
        if ".up." in name:
            torch.nn.init.normal_(weight, std=0.3)
    adapted = model(**net_input)[0]
    model.make_generation_fast_()
    assert not torch.allclose(adapted, plain, atol=1e-2)
    assert not any(".up." in name for name, _ in model.named_parameters())
    torch.testing.assert_close(model(**net_input)[0], adapted, atol=1e-4, rtol=0)


@pytest.mark.parametrize("precision", ["bfloat16", "int8"])
def test_fast_products_and_gradients_are_close(precision):
    if precision == "int8" and not has_int8():
        pytest.skip("int8 needs an x86 processor with AVX2")
    torch.manual_seed(0)
    weight, bias, upstream = torch.randn(48, 64), torch.randn(48), torch.randn(5, 48)
    x = (torch.randn(5, 64) * torch.tensor([[0.0], [0.01], [1], [10], [1000]])).requires_grad_()
    y = frozen_product(weight, bias, precision)(x)
    y.backward(upstream)
    for found, exact in (y, x @ weight.T + bias), (x.grad, upstream @ weight):
        assert ((found - exact).norm(dim=1) / exact.norm(dim=1)).max() < 0.03


@pytest.mark.parametrize("precision", ["auto", "int8"])
def test_without_torchs_private_calls_products_are_float32(monkeypatch, caplog, precision):
    monkeypatch.setattr(torch.ops, "onednn", object())
    monkeypatch.delattr(torch.cpu, "_is_amx_tile_supported")
    monkeypatch.delattr(torch.cpu, "_is_avx512_bf16_supported")
    monkeypatch.setattr("copygec.network.precision.has_int8", has_int8.__wrapped__)
    weight, bias, x = torch.randn(8, 16), torch.randn(8), torch.randn(3, 16)
    torch.testing.assert_close(frozen_product(weight, bias, precision)(x), x @ weight.T + bias)
    assert ("using float32" in caplog.text) == (precision == "int8")
