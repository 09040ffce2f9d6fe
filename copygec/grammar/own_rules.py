"""A user's own rules, as checks. They use the part of the notation in which no pattern can take long."""

import re
from collections.abc import Iterable, Mapping
from math import prod
from typing import Any

from copygec.errors import InputError
from copygec.grammar.check import OWN_POINT, Check, Pattern
from copygec.grammar.patterns import GAPS, choices, is_atom, tokens_of
from copygec.grammar.rule import Reason
from copygec.grammar.table import POINTS
from copygec.text.normalisation import normal_form
from copygec.text.script import traditional_lead

_KEYS = "pattern", "fix", "unless", "reason", "reason-en"
_TAGS = set("adfhlmnpqrtv")
_SYMBOLS = {*"(){}?^$_!<>", "<!", "^^", *GAPS}
_QUOTED = re.compile('"[^"]+"')
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LONGEST_PATTERN = 1000
# A pattern tries at most this many ways to match at each word. It allows two gaps, and a little more.
_MOST_WAYS = 8000


def own_checks(rules: Iterable[Mapping[str, Any]]) -> list[Check]:
    if isinstance(rules, str | Mapping):
        raise InputError("rules takes a list of rules, each with a pattern")
    checks = []
    for number, rule in enumerate(rules, 1):
        try:
            checks.append(own_check(rule))
        except InputError as error:
            raise InputError(f"rule {number}: {error}") from None
    return checks


def own_check(rule: Mapping[str, Any]) -> Check:
    if not isinstance(rule, Mapping) or "pattern" not in rule:
        raise InputError("a rule is a table with a pattern")
    for key, value in rule.items():
        if key not in _KEYS:
            raise InputError(f"unknown key {key!r}; a rule's keys are {', '.join(_KEYS)}")
        if not isinstance(value, str) or not value.replace("\u3000", " ").isprintable():
            raise InputError(f"{key} must be a string on one line")
    fix = rule.get("fix")
    pattern = _pattern(rule["pattern"], fix and _simplified(fix))
    groups = {str(number + 1) for number in range(min(9, tokens_of(pattern.text).count("(")))}
    general = POINTS[OWN_POINT].reasons["hint" if fix is None else "fix" if fix else "delete"]
    zh = rule.get("reason") or rule.get("reason-en")
    reason = Reason(OWN_POINT, zh, rule.get("reason-en") or zh) if zh else general
    sides = {"old", "wrong"} if fix is None else {"old", "new", "wrong", "right"}
    for template, names in (fix or "", groups), (reason.zh + reason.en, groups | sides):
        if unknown := set(_PLACEHOLDER.findall(template)) - names:
            raise InputError(f"{{{min(unknown)}}} stands for nothing in this rule")
    return Check(OWN_POINT, reason, (pattern,), _pattern(rule["unless"]) if "unless" in rule else None)


def _simplified(text: str) -> str:
    return normal_form(text, traditional_lead(text) > 0)


def _pattern(written: str, fix: str | None = None) -> Pattern:
    if len(written) > _LONGEST_PATTERN:
        raise InputError(f"a pattern may have at most {_LONGEST_PATTERN:,} characters")
    tokens = tokens_of(_simplified(written))
    if "".join(tokens) != "".join(_simplified(written).split()):
        raise InputError('put a word with "~" or "=" in double quotes')
    if "{" not in tokens and "}" not in tokens:
        tokens = ["{", *tokens, "}"]
    brackets = "".join(token for token in tokens if token in "(){}")
    while (inner := brackets.replace("()", "")) != brackets:
        brackets = inner
    if not re.fullmatch(r"(\(*)\{\}(\)*)", brackets) or brackets.count("(") != brackets.count(")"):
        raise InputError("a pattern's brackets must pair up, with one {target} at most")
    ways = [_ways(*three) for three in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)]
    if prod(ways) > _MOST_WAYS:
        raise InputError("the pattern has too many gaps and optional words; two gaps are the most")
    pairs = zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
    if not any(
        is_atom(token) and before not in ("!", "<!") and after != "?" for before, token, after in pairs
    ):
        raise InputError("a pattern needs at least one word that must be there")
    return Pattern(" ".join(tokens), fix)


def _ways(before: str, token: str, after: str) -> int:
    """In how many ways a token can match at one place, if it is allowed."""
    if is_atom(token):
        for name in token.split("|"):
            is_word = _QUOTED.fullmatch(name) or (name and not any(map(str.isascii, name)))
            if not is_word and name not in _TAGS:
                raise InputError(
                    f"{name!r} is no word or part of speech. Leave spaces between a pattern's parts, "
                    "and put Latin letters, digits and ASCII marks in double quotes"
                )
        words, tags, _ = choices(token)
        return bool(tags) + max((sum(map(word.startswith, words)) for word in words), default=0)
    if token not in _SYMBOLS:
        raise InputError(f"{token} can't be used in your own rule; if it is text, put it in double quotes")
    if token in ("!", "<", ">", "<!") and not (after and is_atom(after)):
        raise InputError(f"{token} must have a word after it")
    if token == "?" and not (before == "_" or (before and is_atom(before))):
        raise InputError("? must have a word before it")
    return GAPS.get(token, token == "?") + 1
