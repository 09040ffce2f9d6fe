from random import Random

from data_prep.translation import split_pairs


def test_no_sentence_is_in_two_sets():
    rng = Random(0)
    pairs = [
        (f"句{rng.randrange(900)}{rng.choice('。！')}", f"{rng.choice('Ss')}{rng.randrange(900)}")
        for _ in range(500)
    ]
    splits = split_pairs(pairs)
    assert all(splits.values()) and sorted(p for each in splits.values() for p in each) == sorted(set(pairs))
    homes = {}
    for name, rows in splits.items():
        for chinese, english in rows:
            assert homes.setdefault(chinese[:-1], name) == homes.setdefault(english.lower(), name) == name
