import pytest

from copygec.grammar.drills import drills
from copygec.grammar.matching import RuleIndex, sites, sites_ending_at
from copygec.grammar.rule import Reason, Rule
from copygec.grammar.table import POINTS
from copygec.grammar.tagging import tag, words


def rule(pattern):
    return Rule(f"{pattern} -> @1", Reason("test", "", ""))


@pytest.mark.parametrize(
    ("pattern", "sentence", "targets"),
    [
        ("{很|非常 a}", "他很忙，我非常累。", ["很忙", "非常累"]),
        ("{r} !很", "他很忙，我不忙。", ["我"]),
        ("<!不 {a}", "他很高，我不矮。", ["高"]),
        ("<， {r}", "他很高，我不矮。", ["我"]),
        ("^ {NP}", "我的新书在哪儿？", ["我的新书"]),
        ("{v ANY~3} $", "我想喝茶。", ["喝茶"]),
        ("{(v) 不 =1}", "你去不去？他听不懂。", ["去不去"]),
        ("{[m q / 很多]} n", "三本书和很多钱", ["三本", "很多"]),
    ],
)
def test_the_notation(pattern, sentence, targets):
    assert [sentence[site.start : site.end] for site in sites(rule(pattern), tag(sentence))] == targets


def test_a_pinned_target_ends_where_it_is_told():
    tagged = tag("我喝茶看书")
    ends = [
        [(s.start, s.end) for s in sites_ending_at(rule("{喝 ANY~5}"), tagged, w.position)]
        for w in words(tagged)
    ]
    assert ends == [[], [(1, 2)], [(1, 3)], [(1, 5)]]


def test_a_rule_needs_its_weight():
    with pytest.raises(ValueError, match="test: not a rule"):
        Rule("{两} q -> 二", Reason("test", "", ""))


@pytest.mark.slow
def test_the_index_misses_no_rule_that_matches():
    rules = [rule for point in POINTS.values() for rule in point.rules]
    index = RuleIndex(rules)
    for tagged in map(tag, drills(draws=1)):
        assert {rule for rule in rules if rule.expression.search(tagged)} <= set(index.candidates(tagged))
