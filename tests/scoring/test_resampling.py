import pytest

from copygec.errors import InputError
from copygec.scoring import bootstrap, score_chars

SIZE = 100


def system(right, size=SIZE):
    """One edit a sentence, right in the sentences named, so that F is the share of those."""
    return score_chars(["高兴" if i in right else "高新" for i in range(size)], [("高心", ["高兴"])] * size)


def test_the_interval_is_the_binomial_one():
    # The 2.5% and 97.5% points of Binomial(100, 0.5) are 40 and 60.
    (estimate,) = bootstrap([system(range(50))], samples=2000)
    assert estimate[:2] == pytest.approx((0.40, 0.60), abs=0.011)
    assert estimate.p_value is None


def test_the_test_is_paired():
    first, same, better, unrelated = bootstrap(
        [system(range(50)), system(range(50)), system(range(55)), system(range(45, 100))], samples=2000
    )
    assert same == (first.low, first.high, 1.0)
    # With X ~ Binomial(100, 0.05), P(X = 0) + P(X ≥ 10) = 0.0059 + 0.0282.
    assert better.p_value == pytest.approx(0.034, abs=0.012)
    assert unrelated.p_value > 0.5


def test_the_seed_decides_the_result():
    scores = [system(range(50)), system(range(3, 56))]
    results = [bootstrap(scores, samples=200, seed=seed) for seed in (1, 1, 2)]
    assert results[0] == results[1] != results[2]


def test_systems_must_share_a_reference():
    with pytest.raises(InputError, match="one reference"):
        bootstrap([system([0]), system([0], size=3)])
