from random import Random

import pytest
import torch
from rapidfuzz.distance import Levenshtein

from copygec.network.cursor import KEPT, NEW, SKIPPED, follow

PAD = ord("_")


def track(source, output):
    return follow(torch.tensor([[*map(ord, source)]]), torch.tensor([[*map(ord, "$" + output)]]), PAD)


@pytest.mark.parametrize(
    ("source", "output", "positions", "steps"),
    [
        ("abcd$", "abcd", [0, 1, 2, 3, 4], [KEPT] * 5),
        ("abcd$", "axcd", [0, 1, 1, 3, 4], [KEPT, KEPT, NEW, KEPT, KEPT]),
        ("abcd$", "axb", [0, 1, 1, 2], [KEPT, KEPT, NEW, KEPT]),
        ("abcd$", "acd", [0, 1, 3, 4], [KEPT, KEPT, SKIPPED, KEPT]),
        ("__ab$", "xab", [2, 2, 3, 4], [KEPT, NEW, KEPT, KEPT]),
        ("ab$__", "abxx", [0, 1, 2, 2, 2], [KEPT, KEPT, KEPT, NEW, NEW]),
    ],
)
def test_worked_examples(source, output, positions, steps):
    found = track(source, output)
    assert (found.position[0].tolist(), found.step[0].tolist()) == (positions, steps)


def test_the_cursor_follows_its_definition():
    rng = Random(1)
    for _ in range(200):
        source, output = ("".join(rng.choices("abc", k=rng.randint(1, 8))) for _ in range(2))
        expected = [
            min(
                range(len(source) + 1),
                key=lambda j, t=t: (
                    Levenshtein.distance(output[:t], source[:j]),
                    not (j and source[j - 1] == output[t - 1]),
                ),
            )
            for t in range(1, len(output) + 1)
        ]
        assert track(source + "$", output).position[0, 1:].tolist() == expected
