import re
import subprocess
import sys
from pathlib import Path

import pytest

from copygec.errors import InputError
from copygec.grammar.manual import with_current_list
from copygec.grammar.table import GROUPS, POINTS, select_points


def test_a_group_stands_for_its_points():
    assert {"de-confused", "sound-alike", "look-alike"} < select_points(["spelling"])
    assert select_points(["measure-word", "negation"]) == {"measure-word", "bu-mei", "bie"}
    assert not set(GROUPS) & set(POINTS)


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(InputError, match=r"'speling'.*spelling.*measure-word"):
        select_points(["speling"])


def test_a_title_in_each_language():
    assert (POINTS["measure-word"].title("zh"), POINTS["measure-word"].title("en")) == (
        "量词",
        "Measure words",
    )


def test_rules_and_reasons_name_only_groups_that_their_pattern_has():
    for point in POINTS.values():
        for rule in point.rules:
            named = re.findall(r"\{(\d+)\}", rule.reason.zh + rule.reason.en) + rule.forms
            highest = max(map(int, re.findall(r"\d", "".join(named))), default=0)
            assert highest <= rule.pattern.count("("), rule.pattern
            assert rule.pattern.count("{") == rule.pattern.count("}") == 1, rule.pattern
            words = set(re.findall(r"\{([a-z]+)\}", rule.reason.zh + rule.reason.en))
            assert words <= {"old", "new", "wrong", "right"}, rule.pattern


def test_the_manual_lists_the_current_table():
    page = (Path(__file__).parents[2] / "docs/grammar-points.md").read_text("utf-8")
    assert page == with_current_list(page)
    assert "`er-liang` 我有二个哥哥。" in page


def test_listing_the_points_does_not_load_jieba():
    program = "import sys, copygec.grammar.explaining; sys.exit('jieba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
