from random import Random

import pytest
from click.testing import CliRunner

from data_prep.translation import main, split_pairs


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


@pytest.mark.parametrize("line", ["你好。\tHello.", "A title\t", "\t你好。"])
def test_a_line_that_is_not_english_then_chinese_is_refused(tmp_path, line):
    (tmp_path / "cmn.txt").write_text(f"Hi.\t嗨。\n{line}\n", "utf-8")
    result = CliRunner().invoke(main, [str(tmp_path / "cmn.txt"), str(tmp_path / "out")])
    assert result.exit_code != 0 and not (tmp_path / "out").exists()
    assert "cmn.txt:2: expected English" in f"{result.output}{result.exception}"
