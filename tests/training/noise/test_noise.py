from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from copygec.errors import InputError
from copygec.training.noise.generator import Noise
from copygec.training.noise.homophones import Homophones
from copygec.training.noise.mined import MinedErrors
from copygec.training.noise.rates import NoiseRates
from copygec.training.noise.similar_words import SimilarWords
from copygec.training.noise.word_slips import disturb

NONE = NoiseRates(0, 0, 0, 0)
DISTINCT = "".join(map(chr, range(0x4E00, 0x4E00 + 20_000)))


def noised(**rates):
    return Noise(replace(NONE, **rates), 1, "ab", None)(DISTINCT, 1, 1)


def drawn(text):
    return (text.count("a") + text.count("b")) / len(DISTINCT)


def test_the_defaults_are_the_papers():
    assert NoiseRates() == NoiseRates(0.1, 0.1, 0.1, 0.5, 0, 0, 0)


def test_each_rate_matches_its_definition():
    assert noised() == DISTINCT
    deleted, inserted, replaced = (
        noised(noise_delete=0.1),
        noised(noise_insert=0.2),
        noised(noise_replace=0.3),
    )
    assert len(deleted) / len(DISTINCT) == pytest.approx(0.9, abs=0.01)
    assert list(deleted) == sorted(deleted)
    assert drawn(inserted) == pytest.approx(0.2, abs=0.01)
    assert inserted.replace("a", "").replace("b", "") == DISTINCT
    assert drawn(replaced) == pytest.approx(0.3, abs=0.01)
    assert all(new in (old, "a", "b") for old, new in zip(DISTINCT, replaced, strict=True))


def test_neighbours_swap_as_often_as_the_jitter_implies():
    shuffled = noised(noise_shuffle=0.5)
    assert sorted(shuffled) == list(DISTINCT)
    place = {character: i for i, character in enumerate(shuffled)}
    swapped = sum(place[a] > place[b] for a, b in pairwise(DISTINCT))
    # Two jitters differ by N(0, 0.5), which passes 1 with probability Φ(−√2).
    assert swapped / len(DISTINCT) == pytest.approx(0.0786, abs=0.006)


def test_noise_depends_on_seed_epoch_and_line_alone():
    def make(seed, epoch, line):
        return Noise(NoiseRates(), seed, "ab", None)(DISTINCT[:80], epoch, line)

    assert make(1, 1, 1) == make(1, 1, 1)
    assert len({make(1, 1, 1), make(2, 1, 1), make(1, 2, 1), make(1, 1, 2)}) == 4


@pytest.mark.parametrize("rate", [-0.1, 1.5, float("nan")])
def test_an_impossible_rate_is_refused(rate):
    with pytest.raises(InputError, match="--noise-delete must be from 0 to 1"):
        noised(noise_delete=rate)


def test_mined_errors_recur_at_the_learners_rate():
    mined = MinedErrors([("我很高心", "我很高兴")] * 20 + [("我很高兴", "我很高兴")] * 75)
    rng = Random(1)
    for scale in 1, 2:
        made = Counter("".join(mined.apply(["他", "高兴"], rng, scale)) for _ in range(5000))
        assert made.keys() == {"他高兴", "他高心"}
        assert made["他高心"] / 5000 == pytest.approx(scale * (20 - 0.25) / (95 + 5), abs=0.02)


def test_a_redundant_word_is_learned_beside_either_neighbour():
    mined = MinedErrors([("天气是很好", "天气很好")] * 50)
    rng = Random(1)
    made = {"".join(mined.apply(["天气", "热", "，", "很", "累"], rng, 1)) for _ in range(200)}
    assert made == {"天气热，很累", "天气是热，很累", "天气热，是很累", "天气是热，是很累"}


def test_homophones_share_a_reading():
    assert Homophones("在再我，").apply("我在，再", Random(1), 1) == "我再，在"


def test_a_word_is_confused_with_those_that_share_a_character():
    similar, rng = SimilarWords("经验历帮助，"), Random(1)
    made = Counter("".join(similar.apply(["经验", "，", "OK"], rng, 0.5)) for _ in range(5000))
    assert made.keys() == {f"{word}，OK" for word in ("经验", "经历", "历经", "经", "验", "验经")}
    assert (made["经，OK"] + made["验，OK"]) / 5000 == pytest.approx(0.5 * 0.35, abs=0.02)
    assert {similar.apply(["帮"], rng, 1)[0] for _ in range(100)} == {"帮", "帮助"}


def test_words_are_dropped_repeated_and_swapped():
    rng = Random(1)
    made = Counter("".join(disturb(["，", "我们", "。"], rng, 0.2)) for _ in range(5000))
    assert made["，。"] / 5000 == pytest.approx(0.2, abs=0.02)
    assert made["，我们我们。"] / 5000 == pytest.approx(0.2, abs=0.02)
    assert len(made) == 3  # A word never swaps with punctuation.
    assert "学习我们" in {"".join(disturb(["我们", "学习"], rng, 0.2)) for _ in range(100)}


@pytest.mark.slow
def test_every_kind_takes_whatever_the_kinds_before_it_leave(tmp_path):
    sentences = ["我把书放在桌子上了。", "他比我高一点儿，A班的。", "的", "好😀", "我们在北京学了三年汉语。"]
    pairs = tmp_path / "train.tsv"
    pairs.write_text(
        "".join(f"{s.replace('了', '').replace('的', '')}\t{s}\n" for s in sentences * 9), "utf-8"
    )
    rates = NoiseRates(0.1, 0.1, 0.1, 0.5, 9, 0.3, 0.2, 0.5, noise_grammar=1, noise_typos=0.5, noise_move=0.3)
    noise = Noise(rates, 1, list(dict.fromkeys("".join(sentences))), pairs)
    found = [noise(sentence, 1, line) for line, sentence in enumerate(sentences * 100)]
    assert found == [noise(sentence, 1, line) for line, sentence in enumerate(sentences * 100)]
    assert len(set(found)) > 300


def test_however_it_is_scaled_a_mined_error_stays_less_likely_than_the_right_form():
    mined, rng = MinedErrors([("我很高心", "我很高兴")] * 20), Random(1)
    assert mined.apply(["高兴"] * 5000, rng, 100).count("高心") / 5000 == pytest.approx(0.4, abs=0.02)


def test_mined_errors_never_overlap():
    mined = MinedErrors([("很天气好", "天气很好")] * 20 + [("天气狠", "天气很")] * 20)
    rng = Random(1)
    made = {"".join(mined.apply(["天气", "很", "热"], rng, 1)) for _ in range(200)}
    assert made == {"天气很热", "很天气热", "天气狠热"}


def test_the_grammar_points_break_their_share_of_the_sentences():
    noise, sentence = Noise(replace(NONE, noise_grammar=0.3), 1, "ab", None), "我把书放在桌子上了。"
    assert sum(noise(sentence, 1, line) != sentence for line in range(1000)) == pytest.approx(300, abs=45)
