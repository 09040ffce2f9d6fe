import torch

from copygec.network.likeness import GeneratorLikeness


def test_the_generator_can_favour_what_sounds_like_the_character_at_the_cursor():
    symbols = ["<s>", "到", "道", "猫", "人", "知", "资"]
    likeness = GeneratorLikeness(len(symbols), 4)
    likeness.start_from_readings(symbols)
    source, position, states = torch.tensor([[5, 1, 99]]), torch.tensor([[0, 1]]), torch.ones(1, 2, 4)
    assert not likeness.logits(likeness.query(source, position, states)).any()
    torch.nn.init.ones_(likeness.out.bias[: likeness.width])
    best = likeness.logits(likeness.query(source, position, states))[0].topk(2).indices
    assert [{symbols[i] for i in row} for row in best] == [{"知", "资"}, {"到", "道"}]
