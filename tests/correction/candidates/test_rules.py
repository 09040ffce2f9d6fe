import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from copygec.correction.candidates.rules import Rules
from copygec.grammar.table import CHECKS
from copygec.grammar.tagging import tag
from copygec.text.edits import Edit, apply_edits

MARK = re.compile(r"\[([^\[\]>]*)(>?)([^\[\]]*)\]")
KEPT = re.compile(r"3\.14|1,000|f\(x, y\)|Hi, Tom|[A-Za-z0-9\t\n\r😀]")
RULES = Rules()


@pytest.mark.parametrize("name", CHECKS)
def test_a_check_fixes_its_examples_and_leaves_its_look_alikes(name):
    check = CHECKS[name]
    assert check.fixes and check.leaves
    for example in check.fixes:
        wrong = MARK.sub(r"\1", example)
        right = MARK.sub(lambda mark: mark[3] if mark[2] else mark[1], example)
        findings = RULES.findings(wrong)
        marks = [each.mark for each in findings]
        assert apply_edits(wrong, [mark for mark in marks if isinstance(mark, Edit)]) == right
        hints = [mark[1] for mark in MARK.finditer(example) if not mark[2]]
        assert [mark.original for mark in marks if not isinstance(mark, Edit)] == hints, wrong
        assert check in [each.check for each in findings], wrong
    assert [sentence for sentence in check.leaves if RULES.findings(sentence)] == []


@pytest.mark.parametrize("name", CHECKS)
def test_every_pattern_of_a_check_matches_one_of_its_examples(name):
    """A pair of set words is its own example."""
    examples = [tag(MARK.sub(r"\1", example), fine=True) for example in CHECKS[name].fixes]
    assert [
        pattern.text
        for pattern in CHECKS[name].patterns
        if " " in pattern.text and not any(map(pattern.expression.search, examples))
    ] == []


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("通過這次活動，使我懂得了合作。", "這次活動，使我懂得了合作。"),
        ("我們要及時解決並發現問題。", "我們要及時發現並解決問題。"),
        ("這條路已經不能滿足市民出行。", "這條路已經不能滿足市民出行的需求。"),
        ('這就是"綠色發展"的意思。', "這就是「綠色發展」的意思。"),
        ("全校大约有 2000 人左右。\r\n他凯旋而归。", "全校大约有 2000 人。\r\n他凯旋。"),
        ("全校大约有 2,000 人左右。", "全校大约有 2,000 人。"),
        ("展出了1.5万年前新出土的石器。", "展出了新出土的1.5万年前的石器。"),
        ("通过这次活动\t使我懂得了合作。", "通过这次活动\t使我懂得了合作。"),
        ("通过这次活动，\n使我懂得了合作。", "通过这次活动，\n使我懂得了合作。"),
    ],
)
def test_rules_keep_the_script_the_spaces_and_the_lines(source, target):
    assert apply_edits(source, RULES.find(source)[0]) == target


def test_no_rule_damages_any_text():
    rng = Random(0)
    examples = [MARK.sub(r"\1", example) for check in CHECKS.values() for example in check.fixes]
    strangers = [*' \t\n\r,.:!?()"“”…-，。、師😀\u0301\0\ufffc', "3.14", "1,000", "f(x, y)", "Hi, Tom!"]
    changed = 0
    for _ in range(600):
        characters = list("".join(rng.choices(examples, k=rng.randint(1, 2))))
        for stranger in rng.choices(strangers, k=rng.randrange(5)):
            characters.insert(rng.randint(0, len(characters)), stranger)
        text = "".join(characters)
        marks = [found.mark for found in RULES.findings(text)]
        assert all(mark.original == text[mark.start : mark.end] for mark in marks), text
        assert all(one.end <= other.start for one, other in pairwise(marks)), text
        target = apply_edits(text, [mark for mark in marks if isinstance(mark, Edit)])
        assert Counter(KEPT.findall(target)) == Counter(KEPT.findall(text)), text
        changed += target != text
    assert changed > 300


@pytest.mark.parametrize(
    ("keep", "chosen", "target"),
    [
        ([], {}, "他凯旋，一如既往地高兴。"),
        (["凯旋而归"], {}, "他凯旋而归，一如既往地高兴。"),
        ([], {"only": ["spelling"]}, "他凯旋而归,一如既往地高兴。"),
        ([], {"ignore": ["mark-width", "set-word"]}, "他凯旋,一如继往地高兴。"),
    ],
)
def test_the_corrector_filters_the_rules_as_it_does_the_model(scripted, keep, chosen, target):
    corrector = scripted(checks=True, keep=keep).with_rules(**chosen)
    assert corrector.correct("他凯旋而归,一如继往地高心。").target == target


def test_the_corrector_gives_a_rules_hint_and_leaves_addresses(scripted):
    correction = scripted(checks=True).correct("价格下降了三倍，见 https://example.com/按装,说明")
    assert (correction.edits, [hint.original for hint in correction.hints]) == ((), ["三倍"])
