from argparse import Namespace

import pytest
import torch
from torch.testing import assert_close

from copygec.research.recurrent.parsing.forms import depth

PAIRS = [("abc", "a(b(c)a)b(c)"), ("b", "(())"), ("ca", "ab")]


@pytest.mark.parametrize("layers", [1, 2])
@pytest.mark.parametrize("attention", ["multiplicative", "dot", "none-state"])
def test_depth_by_depth_equals_step_by_step_with_any_padding(build, log_probabilities, layers, attention):
    model, _ = build("seq2tree", hidden_size=6, layers=layers, attention=attention)
    alone = [log_probabilities(model, [pair])[0] for pair in PAIRS]
    assert_close(log_probabilities(model, PAIRS), alone)
    assert_close(log_probabilities(model, PAIRS, stepwise=True), alone)


def test_a_subtree_is_one_nonterminal_to_its_parent_and_siblings(build, log_probabilities):
    model, _ = build("seq2tree", hidden_size=6)
    first, second, third = log_probabilities(
        model, [("a", form) for form in ("a(b)c(a)", "a(c(a))c(a)", "b(b)c(a)")]
    )
    assert_close(first[-5:], second[-5:])
    assert not torch.allclose(first[2], third[2])


def test_the_subtrees_of_a_depth_are_one_batch(build, log_probabilities):
    model, _ = build("seq2tree", hidden_size=6)
    batches = []
    model.decoder.embed_tokens.register_forward_pre_hook(lambda _, inputs: batches.append(len(inputs[0])))
    log_probabilities(model, PAIRS)
    assert batches == [3, 3, 2]


@pytest.mark.parametrize(("smoothing", "is_finite"), [(0, False), (0.1, True)])
def test_label_smoothing_finds_no_token_ruled_out(build, log_probabilities, smoothing, is_finite):
    model, _ = build("seq2tree", hidden_size=6, label_smoothing=smoothing)
    assert torch.cat(log_probabilities(model, PAIRS)).isfinite().all() == is_finite


@pytest.mark.parametrize("smoothing", [0, 0.1])
@pytest.mark.parametrize("seed", range(12))
def test_any_weights_give_a_well_bracketed_form_within_the_limits(build, seed, smoothing):
    model, task = build("seq2tree", seed=seed, depth=2, length=9, hidden_size=6, label_smoothing=smoothing)
    model.decoder.output.bias.data[task.target_dictionary.index("(a)"[seed % 3])] += 5
    generator = task.build_generator([model], Namespace(beam=1 + seed % 4, max_len_b=2))
    (found,) = generator.generate([model], {"net_input": {"src_tokens": torch.tensor([[4, 5, 2]])}})
    for hypothesis in found:
        tokens = task.target_dictionary.string(hypothesis["tokens"]).split()
        assert depth(tokens) <= 2 and len(tokens) <= 9
