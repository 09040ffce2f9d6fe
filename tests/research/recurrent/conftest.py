from argparse import Namespace

import pytest
import torch
from fairseq.models import ARCH_CONFIG_REGISTRY, ARCH_MODEL_REGISTRY

import copygec.models  # noqa: F401
from copygec.research.recurrent.task import CopygecParsingTask, ParsingConfig


@pytest.fixture(scope="session")
def build():
    """Make a random recurrent model, in doubles, and its task. Both sides know a, b, c, ( and )."""

    def build(arch, seed=0, depth=30, length=200, **flags):
        config = ParsingConfig(max_form_depth=depth, max_form_length=length)
        task = CopygecParsingTask(config, [list("abc()")] * 2)
        args = Namespace(arch=arch, uniform_init=0.5, **flags)
        ARCH_CONFIG_REGISTRY[arch](args)
        torch.manual_seed(seed)
        return ARCH_MODEL_REGISTRY[arch].build_model(args, task).double().eval(), task

    return build


@pytest.fixture(scope="session")
def log_probabilities():
    """For each pair, T × V, from one padded batch: whole, or step by step."""

    def compute(model, pairs, left_pad=True, stepwise=False):
        dictionary = model.decoder.dictionary

        def padded(rows, side):
            tensors = [torch.tensor(row) for row in rows]
            return torch.nn.utils.rnn.pad_sequence(tensors, True, dictionary.pad(), side)

        end = [dictionary.eos()]
        source = padded(
            [[*map(dictionary.index, s), *end] for s, _ in pairs], "left" if left_pad else "right"
        )
        history = padded([[*end, *map(dictionary.index, t)] for _, t in pairs], "right")
        if stepwise:
            encoded, state = model.encoder(source), {}
            steps = [model.decoder(history[:, : n + 1], encoded, state)[0] for n in range(history.size(1))]
            logits = torch.cat(steps, 1)
        else:
            logits, _ = model(source, None, history)
        return [row[: len(t) + 1].log_softmax(1) for row, (_, t) in zip(logits, pairs, strict=True)]

    return compute
