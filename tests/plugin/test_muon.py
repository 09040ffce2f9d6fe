import copy
from argparse import Namespace

import pytest
import torch
from fairseq import options
from fairseq.optim.fp16_optimizer import FP16Optimizer

from copygec.plugin.optimisers.muon import Muon, mark_tables, orthogonalise


def descend(optimiser, weight, gradients):
    for gradient in gradients:
        weight.grad = gradient.clone()
        optimiser.step()


@pytest.mark.parametrize("shape", [(8, 20), (20, 8)])
def test_singular_values_come_near_one_and_their_vectors_stay(shape):
    torch.manual_seed(0)
    left, _, right = torch.linalg.svd(torch.randn(shape), full_matrices=False)
    values = left.T @ orthogonalise(left * torch.logspace(0, 1.5, 8) @ right) @ right.T
    assert torch.allclose(values, torch.diag(values.diag()), atol=0.1)
    assert 0.6 < values.diag().min() <= values.diag().max() < 1.25


@pytest.mark.parametrize("shape", [(5,), (40, 4), (1, 16)])
def test_vectors_embeddings_and_gates_follow_adamw(shape):
    torch.manual_seed(0)
    ours, gradients = torch.randn(shape), torch.randn(4, *shape)
    theirs = ours.clone()
    descend(Muon(Namespace(lr=[0.1], weight_decay=0.3), [ours]), ours, gradients)
    descend(torch.optim.AdamW([theirs], 0.1, (0.9, 0.98), weight_decay=0.3), theirs, gradients)
    assert torch.allclose(ours, theirs, atol=1e-5)


@pytest.mark.parametrize("is_fp16", [False, True])
def test_a_table_follows_adamw_whatever_its_shape(is_fp16):
    table, generator, hidden = torch.nn.Embedding(40, 8), torch.nn.Linear(8, 40), torch.nn.Linear(8, 40)
    generator.weight = table.weight
    mark_tables(torch.nn.Sequential(table, generator, hidden), Namespace(optimizer="copygec_muon"))
    weights = [table.weight, hidden.weight]
    follows_adam = []
    for weight in FP16Optimizer.build_fp32_params(None, weights, flatten=False) if is_fp16 else weights:
        before, gradient = weight.detach().clone(), torch.randn(40, 8).sign() * 3
        descend(Muon(Namespace(lr=[1.0], weight_decay=0.0), [weight]), weight, [gradient])
        follows_adam.append(torch.allclose(before - weight, gradient.sign(), atol=1e-4))  # Its first step.
    assert follows_adam == [True, False]


def test_fp16_needs_no_other_flag():
    flags = ["data", "--arch", "transformer", "--fp16", "--optimizer"]
    parsed = [
        options.parse_args_and_arch(options.get_training_parser(), [*flags, o])
        for o in ("copygec_muon", "adam")
    ]
    assert [args.fp16_no_flatten_grads for args in parsed] == [True, False]


def test_a_matrix_steps_as_far_along_a_weak_direction_as_a_strong_one():
    weight = torch.zeros(2, 2)
    gradient = torch.tensor([[3.0, 3], [-0.1, 0.1]])
    descend(Muon(Namespace(lr=[1.0], weight_decay=0.0), [weight]), weight, [gradient])
    assert torch.allclose(weight, -0.2 * gradient.sign(), atol=0.07)


def test_a_resumed_run_takes_the_same_steps():
    torch.manual_seed(0)
    args, gradients = Namespace(lr=[0.1], weight_decay=0.1), torch.randn(4, 6, 6)
    weight = torch.randn(6, 6)
    optimiser = Muon(args, [weight])
    descend(optimiser, weight, gradients[:2])
    resumed = Muon(args, [copied := weight.clone()])
    resumed.load_state_dict(copy.deepcopy(optimiser.state_dict()))
    descend(optimiser, weight, gradients[2:])
    descend(resumed, copied, gradients[2:])
    assert torch.equal(weight, copied)
