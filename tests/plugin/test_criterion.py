import math
from argparse import Namespace

import pytest
import torch
from fairseq.logging import metrics

from copygec.plugin.criteria.edit_weighted import EditWeightedCriterion, error_marks
from copygec.plugin.criteria.token_labelling import labelling_loss


def test_marks_skip_padding_on_either_side():
    source, target = (
        torch.tensor([[1, 1, 5, 6, 2], [5, 6, 7, 8, 2]]),
        torch.tensor([[5, 9, 2, 1], [5, 6, 8, 2]]),
    )
    wrong, new = error_marks(source, target, pad=1)
    assert wrong.int().tolist() == [[0, 0, 0, 1, 0], [0, 0, 1, 0, 0]]
    assert new.int().tolist() == [[0, 1, 0, 0], [0, 0, 0, 0]]


def test_the_loss_is_weighted_likelihood_plus_labelling(build_model, make_batch):
    model = build_model("copy_transformer")
    model.labeller.weight.data.zero_()
    model.labeller.bias.data.fill_(math.log(3))  # Every character is wrong with probability 3/4.
    batch = make_batch(model, ("我很高心。", "我很高兴。"))
    p = model.get_normalized_probs(model(**batch["net_input"]), log_probs=True)[
        0, range(6), batch["target"][0]
    ]
    criterion = EditWeightedCriterion(Namespace(target_dictionary=model.decoder.dictionary), 3.0, 0.5)
    loss, size, log = criterion(model, batch)
    labelling = -math.log(3 / 4) - 5 * math.log(1 / 4)
    assert loss.item() == pytest.approx(
        -(p @ torch.tensor([1.0, 1, 1, 3, 1, 1])).item() + 0.5 * labelling, rel=1e-5
    )
    assert size == 6
    with metrics.aggregate(new_root=True) as meters:
        criterion.reduce_metrics([log, log])
    logged = meters.get_smoothed_values()
    assert (logged["label_precision"], logged["label_recall"]) == (0.167, 1)
    assert logged["nll_loss"] == pytest.approx(-p.mean().item() / math.log(2), abs=1e-3)
    assert logged["alpha"] == pytest.approx(
        model(**batch["net_input"])[1]["copying"].gate.sigmoid().mean().item(), abs=1e-3
    )


@pytest.mark.parametrize("arch", ["copy_transformer_tiny", "copy_transformer_bert"])
@pytest.mark.parametrize("source", ["我很高心。", "我很高兴。"])
def test_in_training_a_kept_character_can_be_left_to_copying(build_model, make_batch, arch, source):
    model = build_model(arch)
    batch = make_batch(model, (source, "我很高兴。"))
    target = batch["target"]
    output = model(**batch["net_input"])
    whole = model.get_normalized_probs(output, log_probs=True)[0, range(6), target[0]]
    expected = output[1]["copying"].copied_share(target)[0].log()
    if "心" in source:
        expected[3] = whole[3]
    criterion = EditWeightedCriterion(Namespace(target_dictionary=model.decoder.dictionary), 1.0, 0.0, True)
    assert criterion(model, batch)[0].item() == pytest.approx(-whole.sum().item(), rel=1e-5)
    loss = criterion(model.train(), batch)[0]
    assert loss.item() == pytest.approx(-expected.sum().item(), rel=1e-5)
    assert loss.item() > -whole.sum().item() + 1e-3
    loss.backward()  # Distributed training needs a gradient for every parameter.
    assert all(weight.grad is not None and weight.grad.isfinite().all() for weight in model.parameters())


def test_padding_adds_nothing_to_the_loss(build_model, make_batch):
    model = build_model()
    pairs = ("我很高心。", "我很高兴。"), ("你的好", "你好")
    criterion = EditWeightedCriterion(Namespace(target_dictionary=model.decoder.dictionary), 3.0, 0.5)
    apart = sum(criterion(model, make_batch(model, pair))[0].item() for pair in pairs)
    assert criterion(model, make_batch(model, *pairs))[0].item() == pytest.approx(apart, rel=1e-4)


def test_a_character_is_flagged_if_it_is_likelier_wrong_than_right():
    logits, wrong = torch.tensor([[0.1, -0.1, 0.1, 9]]), torch.tensor([[True, True, False, True]])
    _, counts = labelling_loss(logits, wrong, torch.tensor([[True, True, True, False]]))
    assert counts == {"label_correct": 1, "label_proposed": 2, "label_gold": 2}
