"""Recognising an edit. A rule fits it if, applied to the corrected text, the rule gives back the error."""

from collections.abc import Iterator
from functools import cache

from copygec.grammar.fix import Finding, Fix
from copygec.grammar.matching import RuleIndex, Site, sites_ending_at
from copygec.grammar.rule import Rule
from copygec.grammar.slips import by_characters, by_word
from copygec.grammar.table import POINTS
from copygec.grammar.tagging import offset
from copygec.grammar.usage import by_usage

# A target may reach this many characters past the edit, which leaves out what its two sides share.
_OVERHANG = 6
# A longer edit is a rewriting, which no one point explains.
_LONGEST = 40
_GROUP_NUMBERS = set("123456789")


@cache
def _index(loose: bool) -> RuleIndex:
    return RuleIndex(rule for point in POINTS.values() for rule in point.rules if loose == (not rule.weight))


def _reorders(form: str) -> bool:
    numbers = [character for character in form if character in _GROUP_NUMBERS]
    return numbers != sorted(numbers)


def _possible_forms(rule: Rule, fix: Fix) -> set[str]:
    """Most rules fail here, before their patterns cost anything."""
    near = set(fix.wrong[max(0, fix.start - _OVERHANG) : fix.start + len(fix.old) + _OVERHANG])
    may_be_move = not set(fix.old).isdisjoint(fix.new)
    return {
        form
        for form in rule.forms
        if set(form) - _GROUP_NUMBERS <= near
        and (len(form) >= len(fix.old) or set(form) & _GROUP_NUMBERS)
        and (may_be_move or not _reorders(form))
    }


def _sites(rule: Rule, fix: Fix) -> Iterator[Site]:
    forms = _possible_forms(rule, fix)
    if not forms:
        return
    for position in [fix.tagged.index(" ") + 1, *(word.position for word in fix.words)]:
        if abs(offset(fix.tagged, position) - fix.end) <= _OVERHANG:
            for site in sites_ending_at(rule, fix.tagged, position):
                before, after = fix.right[: site.start], fix.right[site.end :]
                if any(before + site.fill(form, fix.right) + after == fix.wrong for form in forms):
                    yield site


def _by_rules(fix: Fix, loose: bool) -> Finding | None:
    """What the first rule to fit says, among the rules that break sentences or among the loose ones."""
    for rule in _index(loose).candidates(fix.tagged):
        for site in _sites(rule, fix):
            found = fix.finding(rule.reason, site.start, site.end)
            found.words.update({str(n): fix.corrected[group] for n, group in enumerate(site.groups, 1)})
            return found
    return None


def breaking_rule(fix: Fix) -> Rule | None:
    """The first rule that makes this error in training."""
    rules = _index(loose=False).candidates(fix.tagged) if len(fix.old) <= _LONGEST else ()
    return next((rule for rule in rules for _ in _sites(rule, fix)), None)


def recognise(fix: Fix) -> Finding | None:
    """The surest kinds of evidence come first."""
    if fix.written == fix.corrected or max(len(fix.old), len(fix.new)) > _LONGEST:
        return None
    found = _by_rules(fix, loose=False) or by_characters(fix) or _by_rules(fix, loose=True)
    if found and found.reason.point != "confusable-word":
        return found
    return by_usage(fix) or found or by_word(fix)
