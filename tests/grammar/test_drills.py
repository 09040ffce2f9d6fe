import re

from copygec.grammar.drills import drills


def test_every_frame_is_filled_to_a_whole_sentence():
    sentences = drills(draws=5)
    assert len(sentences) == len(set(sentences)) > 1000
    assert [s for s in sentences if not re.fullmatch(r"[\w，]+[。？]", s) or re.search("[A-Za-z]", s)] == []


def test_the_seed_decides():
    assert drills(1, seed=1) == drills(1, seed=1) != drills(1, seed=2)
