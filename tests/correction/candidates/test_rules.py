import re

import pytest

from copygec.correction.candidates.rules import Rules
from copygec.grammar.table import CHECKS
from copygec.grammar.tagging import tag
from copygec.text.edits import Edit, apply_edits

MARK = re.compile(r"\[([^\[\]>]*)(>?)([^\[\]]*)\]")


def found(text):
    return Rules().findings(text)


@pytest.mark.parametrize("name", CHECKS)
def test_a_check_fixes_its_examples_and_leaves_its_look_alikes(name):
    check = CHECKS[name]
    assert check.fixes and check.leaves
    for example in check.fixes:
        wrong = MARK.sub(r"\1", example)
        right = MARK.sub(lambda mark: mark[3] if mark[2] else mark[1], example)
        findings = found(wrong)
        marks = [each.mark for each in findings]
        assert apply_edits(wrong, [mark for mark in marks if isinstance(mark, Edit)]) == right
        hints = [mark[1] for mark in MARK.finditer(example) if not mark[2]]
        assert [mark.original for mark in marks if not isinstance(mark, Edit)] == hints, wrong
        assert check in [each.check for each in findings], wrong
    assert [sentence for sentence in check.leaves if found(sentence)] == []


@pytest.mark.parametrize("name", CHECKS)
def test_every_pattern_of_a_check_matches_one_of_its_examples(name):
    """A pair of set words is its own example."""
    examples = [tag(MARK.sub(r"\1", example), fine=True) for example in CHECKS[name].fixes]
    assert [
        pattern.text
        for pattern in CHECKS[name].patterns
        if " " in pattern.text and not any(map(pattern.expression.search, examples))
    ] == []
