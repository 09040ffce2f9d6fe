"""Steps that are listed out of their order in time, as in 解决并发现问题."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from copygec.grammar.checking import Fault
from copygec.grammar.lexicon import word_list
from copygec.grammar.table import CHECKS

# Between two steps: the end of one, what joins them, and the start of the next. 早报告、早发现 has 、早.
_BETWEEN = re.compile(r"(\w{0,2}?)(?:、|并且|以及|[和与及并])(\w{0,2})")
# The tags of the words that may come with a step. 及时 is tagged as a conjunction.
_WITH_STEP = "nva"
_AS_ONE_TAG = str.maketrans("dcj", "aav")


@cache
def _ranks() -> dict[str, dict[int, int]]:
    """For each step, its place in each of the chains that have it."""
    ranks: dict[str, dict[int, int]] = {}
    for number, chain in enumerate(word_list("STAGES")):
        for rank, stage in enumerate(chain.split(">")):
            for step in stage.split("/"):
                ranks.setdefault(step, {})[number] = rank
    return ranks


@cache
def _steps() -> re.Pattern[str]:
    return re.compile("|".join(sorted(_ranks(), key=len, reverse=True)))


def misordered_steps(sentence: str) -> Iterator[Fault]:
    """The sentence is in normal form, with no whitespace."""
    for steps, (before, after) in _lists(sentence):
        ranks = [_ranks()[step[0]] for step in steps]
        chains = set(ranks[0]).intersection(*ranks)
        orders = {tuple(sorted(range(len(steps)), key=lambda i: ranks[i][chain])) for chain in chains}
        if len(orders) != 1 or (order := orders.pop()) == tuple(sorted(order)):
            continue
        items = [slice(step.start() - before, step.end() + after) for step in steps]
        if _are_phrases(sentence, steps, items):
            joints = [sentence[one.stop : other.start] for one, other in pairwise(items)]
            fix = "".join(sentence[items[i]] + joint for i, joint in zip(order, [*joints, ""], strict=True))
            yield Fault(CHECKS["steps"], items[0].start, items[-1].stop, fix)


def _lists(sentence: str) -> Iterator[tuple[list[re.Match[str]], tuple[int, int]]]:
    """Runs of steps of one shape, which is how many characters each has before it and after it."""
    run: list[re.Match[str]] = []
    shape = 0, 0
    for one, other in pairwise(_steps().finditer(sentence)):
        between = _BETWEEN.fullmatch(sentence, one.end(), other.start())
        if not between or _ranks()[one[0]].keys().isdisjoint(_ranks()[other[0]]):
            continue
        next_shape = len(between[2]), len(between[1])
        if run and (run[-1] is not one or next_shape != shape):
            yield run, shape
            run = []
        run, shape = [*(run or [one]), other], next_shape
    if run:
        yield run, shape


def _are_phrases(sentence: str, steps: list[re.Match[str]], items: list[slice]) -> bool:
    """Whether each item is whole words, and all are built alike."""
    from copygec.grammar.tagging import tag, words

    found = words(tag(sentence, fine=True))
    edges = {0, *(word.end for word in found)}
    tags = "".join(word.tag * (word.end - word.start) for word in found)
    extras = {
        (tags[item.start : step.start()] + tags[step.end() : item.stop]).translate(_AS_ONE_TAG)
        for step, item in zip(steps, items, strict=True)
    }
    is_whole = all({item.start, item.stop} <= edges for item in items)
    return is_whole and len(extras) == 1 and set(extras.pop()) <= set(_WITH_STEP)
