"""Logical forms: their tokens, their brackets, and equality up to the order of conjuncts."""

import re
from collections.abc import Sequence
from itertools import accumulate

from copygec.errors import InputError

OPEN, CLOSE = "(", ")"
_TOKEN = re.compile(r"[(),;]|[^\s(),;]+")
# A bracket after one of these groups goals. After any other token, it holds that predicate's arguments.
_OPERATORS = {OPEN, ",", ";", "\\+", "not"}


def tokenize(form: str) -> list[str]:
    return _TOKEN.findall(form)


def depth(tokens: Sequence[str]) -> int:
    """How deep the brackets go. Unbalanced ones are refused."""
    depths = list(accumulate(((token == OPEN) - (token == CLOSE) for token in tokens), initial=0))
    if min(depths) < 0:
        raise InputError(f"unbalanced brackets: token {depths.index(-1)} of the form closes nothing")
    if depths[-1]:
        raise InputError(f"unbalanced brackets: the form ends with {depths[-1]} open")
    return max(depths)


def same_form(first: str, second: str) -> bool:
    """Exact match, but for the order of conjuncts: in `( and a b )`, and in Prolog's `a , b`."""
    try:
        return _canonical(tokenize(first)) == _canonical(tokenize(second))
    except InputError:  # A sequence model's output need not be a tree.
        return False


def _canonical(tokens: Sequence[str]) -> str:
    depth(tokens)
    open_groups: list[tuple[bool, list[str]]] = [(True, [])]
    for before, token in zip([OPEN, *tokens], tokens, strict=False):
        if token == OPEN:
            open_groups.append((before in _OPERATORS, []))
        else:
            item = f"( {_in_order(*open_groups.pop())} )" if token == CLOSE else token
            open_groups[-1][1].append(item)
    return _in_order(*open_groups[0])


def _in_order(holds_goals: bool, items: list[str]) -> str:
    if items[:1] == ["and"]:
        return " ".join(["and", *sorted(items[1:])])
    if not holds_goals:
        return " ".join(items)
    return " ; ".join(" , ".join(sorted(map(" ".join, _split(side, ",")))) for side in _split(items, ";"))


def _split(items: list[str], separator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for item in items:
        if item == separator:
            parts.append([])
        else:
            parts[-1].append(item)
    return parts
