"""Breaking a correct sentence as a learner would."""

import random
from functools import cache
from math import log1p

from rapidfuzz.distance import Postfix, Prefix

from copygec.grammar.matching import RuleIndex, sites
from copygec.grammar.rule import Rule
from copygec.grammar.table import POINTS
from copygec.grammar.tagging import tag
from copygec.text.edits import Edit, make_edit


@cache
def _index() -> RuleIndex:
    return RuleIndex(rule for point in POINTS.values() for rule in point.rules if rule.weight)


def _smallest_edit(sentence: str, start: int, end: int, replacement: str) -> Edit:
    head = Prefix.similarity(sentence[start:end], replacement)
    start, replacement = start + head, replacement[head:]
    tail = Postfix.similarity(sentence[start:end], replacement)
    return make_edit(sentence, start, end - tail, replacement[: len(replacement) - tail])


def breaks(rule: Rule, sentence: str, tagged: str) -> list[Edit]:
    """Every edit that `rule` can make to the sentence."""
    return [
        _smallest_edit(sentence, site.start, site.end, wrong)
        for site in sites(rule, tagged)
        for wrong in (site.fill(form, sentence) for form in rule.forms)
        if wrong != sentence[site.start : site.end]
    ]


def break_sentence(sentence: str, rng: random.Random) -> tuple[str, Edit] | None:
    """A grammar point's id and an edit that puts its error into `sentence`, or None if no rule applies.

    Among the rules that apply, each is chosen in proportion to its weight. Rare constructions weigh most.
    """
    tagged = tag(sentence)
    # Sorting by exponential draws is weighted sampling, and spares matching the rules that come later.
    for rule in sorted(_index().candidates(tagged), key=lambda rule: -log1p(-rng.random()) / rule.weight):
        if rule.expression.search(tagged) and (edits := breaks(rule, sentence, tagged)):
            return rule.reason.point, rng.choice(edits)
    return None
