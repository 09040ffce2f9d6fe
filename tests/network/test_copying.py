import math

import pytest
import torch

from copygec.network.copying import Copying


def example(gate):
    """The source is tokens 1, 3 and 1; token 3 is a slot, beyond the generator's three outputs."""
    attention = torch.tensor([[[0.5, 0.3, 0.2]]])
    logits = torch.tensor([[[0.1, 0.2, 0.7]]]).log()
    return Copying(torch.tensor([[1, 3, 1]]), attention.log(), torch.tensor([[gate]])), logits


def test_alpha_weights_copying():
    copying, logits = example(math.log(4))  # α = 0.8
    expected = [0.2 * 0.1, 0.2 * 0.2 + 0.8 * 0.7, 0.2 * 0.7, 0.8 * 0.3]
    assert copying.probabilities(logits, 5)[0, 0].tolist() == pytest.approx([*expected, 0])
    for token, probability in enumerate(expected):
        assert copying.log_likelihood(logits, torch.tensor([[token]])).exp().item() == pytest.approx(
            probability
        )
    assert copying.copied_share(torch.tensor([[1]])).item() == pytest.approx(0.8 * 0.7)


@pytest.mark.parametrize("arch", ["copy_transformer", "copy_transformer_tiny"])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
@pytest.mark.parametrize("gate", [-1e4, 1e4])
@pytest.mark.parametrize("whole_distribution", [False, True])
def test_a_saturated_gate_keeps_everything_finite(
    build_model, make_batch, arch, dtype, gate, whole_distribution
):
    model = build_model(arch).to(dtype).train()
    model.decoder.copy_attention.balance.bias.data.fill_(gate)
    batch = make_batch(model, ("我很高心龘", "我很高兴龘靐"), ("好", "你好"))
    output = logits, extra = model(**batch["net_input"])
    if whole_distribution:
        likelihood = model.get_normalized_probs(output, log_probs=True).gather(2, batch["target"][..., None])
    else:
        likelihood = extra["copying"].log_likelihood(logits, batch["target"])
    loss = -likelihood.mean()
    loss.backward()
    assert loss.isfinite()
    assert all(p.grad is not None and p.grad.isfinite().all() for p in model.parameters())
