from argparse import Namespace
from random import Random

import pytest
import torch
from torch.testing import assert_close

from copygec.research.recurrent.attention import Attention
from copygec.research.recurrent.cell_stack import Cell
from copygec.research.recurrent.encoder import Encoded
from copygec.research.recurrent.residuals import connect

SIZES = {"encoder_embed_dim": 5, "decoder_embed_dim": 4, "encoder_hidden_size": 6, "decoder_hidden_size": 7}
SIZES |= {"attention_dim": 3}
CHOICES = {
    "encoder_cell": ["lstm", "gru"],
    "decoder_cell": ["lstm", "gru", "rnn"],
    "encoder_layers": [1, 3, 8],
    "decoder_layers": [1, 3, 8],
    "encoder_residual": ["none", "plain", "dense"],
    "decoder_residual": ["none", "plain", "dense"],
    "encoder_direction": ["both", "forward", "reversed"],
    "encoder_convolution": [False, True],
    "attention": ["additive", "multiplicative", "none-state", "none-input"],
    "first_state": ["zero", "projected"],
    "input_feeding": [False, True],
}
PAIRS = [("abcab", "cb"), ("c", "abcca"), ("bba", "a")]


def with_random_others(name, value):
    rng = Random(f"{name}{value}")
    flags = {key: rng.choice(values) for key, values in CHOICES.items()} | {name: value}
    if flags["attention"] == "none-state" and flags["first_state"] == "zero":
        flags |= {"attention": "additive"} if name == "first_state" else {"first_state": "projected"}
    return pytest.param(flags, id=f"{name}={value}")


DOT = pytest.param(
    {"attention": "dot", "encoder_hidden_size": 3, "decoder_hidden_size": 6}, id="attention=dot"
)


@pytest.mark.parametrize(
    "flags", [DOT, *(with_random_others(k, v) for k, values in CHOICES.items() for v in values)]
)
def test_padding_and_stepping_change_nothing_and_every_weight_learns(build, log_probabilities, flags):
    model, _ = build("attention_rnn", **SIZES | flags)
    alone = [log_probabilities(model, [pair])[0] for pair in PAIRS]
    assert_close(log_probabilities(model, PAIRS), alone)
    assert_close(log_probabilities(model, PAIRS, left_pad=False), alone)
    assert_close(log_probabilities(model, PAIRS, stepwise=True), alone)
    sum(rows[:, 4].sum() for rows in alone).backward()
    assert [name for name, p in model.named_parameters() if p.grad is None or not p.grad.any()] == []


@pytest.mark.parametrize("arch", ["attention_rnn_britz", "attention_rnn_zh_en", "attention_rnn_parser"])
def test_beam_search_scores_are_those_of_whole_sequences(build, log_probabilities, arch):
    model, task = build(arch, length=6, **SIZES)
    generator = task.build_generator([model], Namespace(beam=4))
    source = torch.tensor([[1, 4, 5, 2], [6, 6, 4, 2]])
    found = generator.generate([model], {"net_input": {"src_tokens": source}})
    for text, hypotheses in zip(["ab", "cca"], found, strict=True):
        for hypothesis in hypotheses:
            tokens = hypothesis["tokens"]
            (rows,) = log_probabilities(model, [(text, [task.target_dictionary[i] for i in tokens[:-1]])])
            expected = rows[range(len(tokens)), tokens].float()
            assert_close(hypothesis["positional_scores"], expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("kind", "reference"), [("lstm", torch.nn.LSTMCell), ("gru", torch.nn.GRUCell), ("rnn", torch.nn.RNNCell)]
)
def test_cells_are_torchs(kind, reference):
    cell, theirs = Cell(kind, 3, 4), reference(3, 4)
    theirs.weight_ih, theirs.bias_ih = cell.input.weight, cell.input.bias
    theirs.weight_hh, theirs.bias_hh = cell.recurrent.weight, cell.recurrent.bias
    x, h, c = torch.randn(2, 3), torch.randn(2, 4), torch.randn(2, 4)
    assert_close(cell(cell.input(x), h, c), theirs(x, (h, c)) if kind == "lstm" else (theirs(x, h), c))


@pytest.mark.parametrize(("kind", "expected"), [("none", 100), ("plain", 110), ("dense", 111)])
def test_residuals(kind, expected):
    assert connect(kind, 100, [1, 10]) == expected


# With all weights 1 and s = 1, the scores of h = 0, 2 are 0 and 2, or tanh 1 and tanh 3.
@pytest.mark.parametrize(("kind", "context"), [("multiplicative", 1.7616), ("additive", 1.1162)])
def test_attention(kind, context):
    attention = Attention(kind, 1, 1, 1).requires_grad_(False)
    for weight in attention.parameters():
        weight.fill_(1)
    encoded = Encoded(torch.tensor([[[0.0], [2.0], [9.0]]]), torch.tensor([[False, False, True]]), None)
    found = attention(torch.ones(1, 1, 1), attention.key(encoded.states), encoded)
    assert found.item() == pytest.approx(context, abs=1e-4)


def test_dot_attention_is_unscaled_and_has_no_weights():
    attention = Attention("dot", 4, 4, 9)
    encoded = Encoded(torch.tensor([[[0.0] * 4, [0.5] * 4]]), torch.tensor([[False, False]]), None)
    found = attention(torch.ones(1, 1, 4), attention.key(encoded.states), encoded)
    assert found.flatten().tolist() == pytest.approx([0.4404] * 4, abs=1e-4)  # 0.5 e² / (1 + e²)
    assert not list(attention.parameters())


@pytest.mark.parametrize(("is_training", "share"), [(True, 0.25), (False, 0)])
def test_word_dropout_hides_words_in_training_only_and_never_the_end(build, is_training, share):
    model, _ = build("attention_rnn", **SIZES, word_dropout=0.25)
    seen = []
    model.encoder.embed_tokens.register_forward_pre_hook(lambda _, inputs: seen.extend(inputs))
    model.train(is_training).encoder(torch.tensor([[4] * 20 + [2]] * 100))
    assert (seen[0][:, :-1] == 3).double().mean().item() == pytest.approx(share, abs=0.04)
    assert (seen[0][:, -1] == 2).all()


def context_of_ones(attention):
    """At s = 1 over h = 0, 2, in the first dimension."""
    encoded = Encoded(torch.tensor([[[0.0], [2.0]]]).double(), torch.tensor([[False, False]]), None)
    return attention(torch.ones(1, 1, 1).double(), attention.key(encoded.states), encoded).item()


# Four wide and all ones, the scores are 0 and 8, halved in format 2; or 4 tanh 1 and 4 tanh 3.
@pytest.mark.parametrize(
    ("version", "kind", "context"),
    [(2, "multiplicative", 1.96403), (1, "multiplicative", 1.99933), (1, "additive", 1.43571)],
)
@pytest.mark.parametrize("arch", ["attention_rnn_parser", "seq2tree"])
def test_a_checkpoint_attends_as_it_did_when_it_was_saved(build, arch, version, kind, context):
    sizes = {"hidden_size": 1, "encoder_hidden_size": 1, "attention_dim": 4}
    model, _ = build(arch, attention=kind, **sizes)
    saved = {name: torch.ones_like(value) for name, value in model.state_dict().items()}
    saved["format"] *= version
    for state in saved, saved, model.state_dict():
        model.load_state_dict(state)
        assert context_of_ones(model.decoder.attention) == pytest.approx(context, abs=1e-4)


def test_a_later_format_is_refused(build):
    model, _ = build("attention_rnn", **SIZES)
    with pytest.raises(SystemExit, match="format 3 is unknown"):
        model.load_state_dict(model.state_dict() | {"format": torch.tensor([3])})


def test_a_reversed_encoder_reads_the_source_backwards(build):
    forward, backward = (
        build("attention_rnn", **SIZES, encoder_direction=d)[0] for d in ("forward", "reversed")
    )
    assert_close(backward.encoder(torch.tensor([[4, 5, 6]])), forward.encoder(torch.tensor([[6, 5, 4]])))


def test_the_convolution_sees_one_character_ahead(build):
    model, _ = build("attention_rnn", **SIZES, encoder_direction="forward", encoder_convolution=True)
    first, second = model.encoder(torch.tensor([[4, 4, 4, 5], [4, 4, 4, 6]])).states
    assert [bool(torch.allclose(a, b)) for a, b in zip(first, second, strict=True)] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"attention": "none-state", "first_state": "zero"}, "would hide the source"),
        ({"attention": "dot"}, "not 12 in the encoder and 7 in the decoder"),
        ({"word_dropout": 1}, "--word-dropout must be at least 0 and less than 1"),
        ({"decoder_layers": 0}, "--decoder-layers must be 1 or more"),
    ],
)
def test_senseless_flags_are_refused(build, flags, message):
    with pytest.raises(SystemExit, match=message):
        build("attention_rnn", **SIZES, **flags)


@pytest.mark.slow
def test_the_corrector_loads_none_of_the_research_code(run):
    program = "import sys, copygec; copygec.Corrector.load('small').correct('你好'); print(*sys.modules)"
    loaded = set(run("python", "-c", program).stdout.split())
    assert not loaded & {
        "copygec.research.recurrent",
        "copygec.research.experiment",
        "nltk",
        "matplotlib",
        "sentencepiece",
    }
