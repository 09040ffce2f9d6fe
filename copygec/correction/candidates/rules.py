"""The edits and hints that rules make: the checks of the table of grammar points, and a user's own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from copygec.grammar.check import Check
from copygec.grammar.checking import Checker, Fault
from copygec.grammar.confidences import confidence
from copygec.grammar.explaining import RuleEdit, RuleHint, worded
from copygec.grammar.marks import faulty_marks
from copygec.grammar.own_rules import own_checks
from copygec.grammar.stages import misordered_steps
from copygec.grammar.strays import strays
from copygec.grammar.table import CHECKS
from copygec.text.edits import Edit, Hint, classify, make_edit
from copygec.text.script import HAN, han_only, lines_with_script
from copygec.text.sentences import split_sentences
from copygec.text.traditional import NormalisedText

# A longer sentence is cut, which keeps the cost linear in a line's length.
_LONGEST_SENTENCE = 300
_OTHER_STOP = re.compile(f"\t|(?<=[{HAN}”])[.．](?![A-Za-z0-9.])")
# The comma of 1,000 or of f(x, y) ends no clause.
_LATIN_PAUSE = re.compile("(?<=[A-Za-z0-9])[,:](?=[A-Za-z0-9])")
_GROUP = re.compile(r"\{(\d)\}")
_LETTER_OR_DIGIT = re.compile("[A-Za-z0-9]")


class Found(NamedTuple):
    """An edit or a hint, and the check that made it."""

    check: Check
    mark: Edit | Hint


@cache
def _table_checker() -> Checker:
    return Checker(CHECKS.values())


class Rules:
    def __init__(self, own: Iterable[Mapping[str, Any]] = ()) -> None:
        """`own` holds a user's rules. A bad one raises an `InputError`."""
        self._own = Checker(own_checks(own))

    def find(self, text: str, script: str = "auto") -> tuple[list[Edit], list[Hint]]:
        """The edits and the hints, in order. Of two that overlap, an edit or else the surer one stays.

        `script` is that of the lines that show none.
        """
        marks = [found.mark for found in self.findings(text, script)]
        return [m for m in marks if isinstance(m, Edit)], [m for m in marks if isinstance(m, Hint)]

    def findings(self, text: str, script: str = "auto") -> list[Found]:
        """The same, each with its check."""
        if not han_only(text):
            return []
        found: list[Found] = []
        for offset, line, is_traditional in lines_with_script(text, script):
            for source in self._by_patterns, faulty_marks, strays:
                for fault in source(line, is_traditional):
                    found += _worded(fault, line, offset, is_traditional)
        return _without_overlaps(found, len(text))

    def _by_patterns(self, line: str, is_traditional: bool) -> Iterator[Fault]:
        """Patterns read the line in normal form and without its spaces."""
        places = [i for i, character in enumerate(line) if character == "\t" or not character.isspace()]
        text = NormalisedText("".join(line[i] for i in places), is_traditional)
        start = 0
        for sentence in split_sentences(_OTHER_STOP.sub("。", text.normal), _LONGEST_SENTENCE):
            plain = _LATIN_PAUSE.sub(".", sentence)
            for fault in chain(
                self._own.faults(sentence), _table_checker().faults(plain), misordered_steps(plain)
            ):
                if not (is_traditional and fault.check.is_simplified_only):
                    yield _as_written(fault, start, text, places)
            start += len(sentence)


def _as_written(fault: Fault, offset: int, text: NormalisedText, places: list[int]) -> Fault:
    """A fault of the sentence at `offset` in the normal form, as one of the line and in its script."""
    first, last = offset + fault.start, offset + fault.end

    def span(start: int, end: int) -> slice:
        """A part of the target keeps the spaces after it, so that a move loses none."""
        if start == end:
            return slice(place := places[start - 1] + 1 if start else 0, place)
        return slice(places[start], places[end] if first <= start < end < last else places[end - 1] + 1)

    target = span(first, last)
    return Fault(
        fault.check,
        target.start,
        target.stop,
        fault.fix and text.restore(make_edit(text.normal, first, last, fault.fix)).replacement,
        tuple(span(offset + group.start, offset + group.stop) for group in fault.groups),
    )


def _worded(fault: Fault, line: str, offset: int, is_traditional: bool) -> Iterator[Found]:
    """The fault's hint or edit, unless the table's fix would change nothing, or a number or English."""
    check, start, end, fix, groups = fault
    words = {str(number): line[group].strip() for number, group in enumerate(groups, 1)}
    wrong = line[start:end]
    right = _GROUP.sub(lambda group: line[groups[int(group[1]) - 1]], fix or "")
    before = after = 0
    if fix is not None and classify(wrong, right) != "W":
        before = Prefix.similarity(wrong, right)
        after = Postfix.similarity(wrong[before:], right[before:])
    old, new = wrong[before : len(wrong) - after], right[before : len(right) - after]
    words |= {"wrong": wrong, "right": right, "old": old.strip(), "new": new}
    start, end = offset + start + before, offset + end - after
    why, sure = worded(check.reason, words, is_traditional), round(confidence(check), 3)
    if fix is None:
        yield Found(check, RuleHint(start, end, old, sure, explanation=why))
    elif old != new and (check.is_own or _LETTER_OR_DIGIT.findall(old) == _LETTER_OR_DIGIT.findall(new)):
        yield Found(check, RuleEdit(start, end, old, new, classify(old, new), sure, explanation=why))


def _without_overlaps(found: list[Found], length: int) -> list[Found]:
    # Each character has an odd place here, and each gap an even one.
    taken = bytearray(2 * length + 1)
    kept = []
    for each in sorted(found, key=lambda each: (isinstance(each.mark, Hint), -each.mark.confidence)):
        start, end = 2 * each.mark.start, 2 * each.mark.end + 1
        is_whole_span = isinstance(each.mark, Hint) or end - start == 1
        if not any(taken[start:end] if is_whole_span else taken[start + 1 : end - 1]):
            taken[start:end] = b"\1" * (end - start)
            kept.append(each)
    return sorted(kept, key=lambda each: each.mark.start)
