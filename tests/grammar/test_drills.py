import re

from copygec.grammar.drills import drills


def test_every_frame_is_filled_to_a_whole_sentence():
    sentences = drills(draws=5)
    assert len(sentences) == len(set(sentences)) > 1000
    assert [s for s in sentences if not re.fullmatch(r"[\w，]+[。？]", s) or re.search("[A-Za-z]", s)] == []


def test_the_seed_decides():
    assert drills(1, seed=1) == drills(1, seed=1) != drills(1, seed=2)


def test_some_drills_have_a_reason_that_is_rightly_followed_by_a_contrast():
    assert sum(bool(re.search("，因为[^，]+，(但是|可是)", sentence)) for sentence in drills(20)) > 40
