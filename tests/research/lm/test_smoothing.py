from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from copygec.research.lm.kneser_ney import estimate_discounts
from copygec.research.lm.model import train

GOODS = [line.split() for line in ["商品 和 服务", "商品 和服 物美价廉", "服务 和 货币"]]


def exact(model, sentence):
    return model.probabilities(model.encode([sentence]), exact=True).tolist()


@pytest.mark.parametrize(
    ("smoothing", "order", "text", "expected"),
    [
        ("none", 1, "商品 和", "1/6 1/6 1/4"),
        ("none", 2, "商品 和 服务", "2/3 1/2 1/2 1/2"),
        ("none", 2, "商品 飞机 和 服务", "2/3 0 0 1/2 1/2"),
        ("none", 3, "商品 和 货币", "2/3 1/2 0 1"),
        ("none", 3, "和 货币", "0 0 1"),
        ("none", 9, "商品 和 服务", "2/3 1/2 1 1"),
        ("add-one", 1, "商品 和", "3/19 3/19 4/19"),
        ("add-one", 2, "商品 和 服务", "3/10 2/9 2/9 2/9"),
        ("add-one", 2, "商品 飞机", "3/10 1/9 1/7"),
        ("add-one", 3, "和 货币", "1/10 1/7 1/4"),
        # Of 11 distinct bigrams, 1 ends in 商品 and 3 in </s>. The fixed discounts free 11/2, so
        # P(商品) = (1/2 + 11/16) / 11 and P(</s>) = (3/2 + 11/16) / 11. Each history then frees half.
        ("kneser-ney", 2, "商品", "409/1056 35/352"),
    ],
)
def test_values_worked_on_paper(smoothing, order, text, expected):
    found = exact(train(GOODS, order, "word", smoothing), text.split())
    assert found == [Fraction(value) for value in expected.split()]
    assert all(isinstance(value, Fraction) for value in found)


@pytest.mark.parametrize(
    ("counts_of_counts", "expected"),
    [
        ([10, 5, 3, 2, 7], (Fraction(1, 2), Fraction(11, 10), Fraction(5, 3))),
        ([10, 0, 3, 2, 7], None),
        ([10, 5, 3, 0, 7], None),
        ([10, 1, 9, 2, 0], None),  # D₂ would be negative.
    ],
)
def test_discounts(counts_of_counts, expected):
    assert estimate_discounts(np.repeat([1, 2, 3, 4, 9], counts_of_counts)) == expected


def textbook_kneser_ney(corpus, order):
    """The same estimator on dictionaries of tuples, sharing no code with ours."""
    padded = [("<s>", *sentence, "</s>") for sentence in corpus]
    raw = Counter(s[i:j] for s in padded for j in range(2, len(s) + 1) for i in range(max(0, j - order), j))
    before = Counter(gram[1:] for gram in raw)
    count = {gram: c if len(gram) == order or gram[0] == "<s>" else before[gram] for gram, c in raw.items()}

    def probability(history, word):
        if history is None:
            return Fraction(1, sum(len(gram) == 1 for gram in count) + 1)
        lower = probability(history[1:] if history else None, word)
        level = {gram: c for gram, c in count.items() if len(gram) == len(history) + 1}
        t = Counter(level.values())
        y = Fraction(t[1], t[1] + 2 * t[2])
        d = [0, 1 - 2 * y * t[2] / t[1], 2 - 3 * y * t[3] / t[2], 3 - 4 * y * t[4] / t[3]]
        seen = [c for gram, c in level.items() if gram[:-1] == history]
        c = level.get((*history, word), 0)
        return (c - d[min(c, 3)] + sum(d[min(k, 3)] for k in seen) * lower) / sum(seen) if seen else lower

    return probability


@pytest.mark.parametrize("order", [1, 2, 3])
def test_kneser_ney_with_estimated_discounts_equals_the_textbook(sentences, order):
    corpus = sentences(0, 400, characters=500)
    model, textbook = train(corpus, order, "char", "kneser-ney"), textbook_kneser_ney(corpus, order)
    assert all(model.estimator.discounts)
    for sentence in corpus[:8] + sentences(1, 8, characters=600):
        tokens = ("<s>", *sentence, "</s>")
        expected = [textbook(tokens[max(0, i - order + 1) : i], tokens[i]) for i in range(1, len(tokens))]
        assert exact(model, sentence) == expected


@pytest.mark.parametrize("smoothing", ["add-one", "kneser-ney"])
@pytest.mark.parametrize("order", [1, 2, 3, 5])
@pytest.mark.parametrize("size", [1, 3, 100])
def test_each_smoothed_distribution_sums_to_exactly_one(sentences, smoothing, order, size):
    corpus = sentences(size, size)
    model = train(corpus, order, "char", smoothing)
    outcomes = {*"".join(corpus), ""} | ({"?"} if smoothing == "kneser-ney" else set())  # "" gives </s>.
    for history in {corpus[0][:n] for n in range(5)} | {"?", corpus[0] + "?", *sentences(7, 3)}:
        values = [exact(model, history + outcome)[len(history)] for outcome in outcomes]
        assert sum(values) == 1
        assert min(values) > 0


@pytest.mark.parametrize("smoothing", ["none", "add-one", "kneser-ney"])
def test_floats_in_a_batch_equal_fractions_one_sentence_at_a_time(sentences, smoothing):
    model = train(sentences(0, 100), 4, "char", smoothing)
    text = sentences(0, 10) + sentences(1, 10, characters=20)
    expected = [float(value) for sentence in text for value in exact(model, sentence)]
    assert model.probabilities(model.encode(text)) == pytest.approx(expected, rel=1e-12, abs=0)
