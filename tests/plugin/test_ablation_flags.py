import pytest
import torch

from copygec.plugin.criteria.edit_weighted import EditWeightedCriterion


@pytest.mark.parametrize("arch", ["copy_transformer_tiny", "copy_transformer_bert"])
def test_without_copying_the_generator_alone_decides(build_model, make_batch, arch):
    model = build_model(arch, copying=False)
    batch = make_batch(model, ("我很高心犇", "我很高兴犇"))
    output = logits, _ = model(**batch["net_input"])
    probabilities = model.get_normalized_probs(output, log_probs=False)
    torch.testing.assert_close(probabilities[..., : logits.size(-1)], logits.softmax(-1))
    loss, size, _ = _loss(model, batch)
    assert 0 < loss / size < 50  # 犇 can't be written, and must not swamp the loss.


def _loss(model, batch):
    task = type("Task", (), {"target_dictionary": model.decoder.dictionary})
    return EditWeightedCriterion(task, 1, 0, copy_kept=True)(model.train(), batch)


def test_without_the_cursor_berts_generator_learns_through_the_copy_attention(build_model, make_batch):
    model = build_model("copy_transformer_bert", bert_cursor=False)
    assert not any("cursor" in name for name in model.state_dict())
    logits, _ = model(**make_batch(model, ("我很高心", "我很高兴"))["net_input"])
    logits.square().sum().backward()
    assert model.decoder.copy_attention.query.weight.grad.abs().sum() > 0
