from random import Random

import pytest

from copygec.text.readings import blurred, readings
from copygec.training.noise.typos import Typos
from copygec.training.noise.word_slips import displace


def outcomes(typos, word):
    return {typos.apply([word], Random(seed), 1)[0] for seed in range(200)} - {word}


def test_readings_have_no_tones_and_put_the_commonest_first():
    assert [readings(c) for c in "行绿a"] == [("xing", "hang"), ("lv", "lu"), ()]
    assert [blurred(r) for r in ("zhang", "ning", "hong", "ge")] == ["zan", "lin", "hong", "ge"]


def test_a_keyboard_offers_whole_words_and_single_characters():
    assert outcomes(Typos("权利全力猫", []), "权利") == {"权力", "全力", "全利"}


def test_a_confusion_seen_in_one_word_is_made_in_others():
    assert outcomes(Typos("亲新", [("父新", "父亲")]), "亲人") == {"新人"}


def test_a_swap_of_one_right_word_for_another_is_no_typo():
    assert outcomes(Typos("猫狗", [("我的狗", "我的猫")]), "猫") == set()
    assert outcomes(Typos("他她们", [("她们", "他们")]), "他们") == set()


@pytest.mark.parametrize("seed", range(20))
def test_moved_words_stay_in_their_clause(seed):
    moved = "".join(displace(list("一二三四五六七八，甲乙丙丁戊己庚辛"), Random(seed), 1))
    assert moved != "一二三四五六七八，甲乙丙丁戊己庚辛"
    assert [set(clause) for clause in moved.split("，")] == [set("一二三四五六七八"), set("甲乙丙丁戊己庚辛")]
