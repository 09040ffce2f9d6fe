from collections import Counter
from random import Random

import pytest

from copygec.training.noise.chance import chosen


def test_every_set_of_places_is_as_likely_as_with_a_draw_for_each():
    rng = Random(1)
    found = Counter(tuple(chosen(2, rng, 0.3)) for _ in range(20_000))
    shares = {places: count / 20_000 for places, count in found.items()}
    assert shares == pytest.approx({(): 0.49, (0,): 0.21, (1,): 0.21, (0, 1): 0.09}, abs=0.01)


@pytest.mark.parametrize(("rate", "places"), [(0, []), (1e-320, []), (1, [0, 1, 2])])
def test_the_extreme_rates(rate, places):
    assert list(chosen(3, Random(1), rate)) == places
