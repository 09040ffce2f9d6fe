"""The marks that a copy was given, into the ledger and out of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict

from copygec.classroom.ledger import Given, digest
from copygec.classroom.review.decisions import Marks, in_prose, starts_of
from copygec.correction.record import Correction
from copygec.grammar.explaining import Explanation, RuleEdit, RuleHint, explain
from copygec.grammar.table import POINTS
from copygec.text.edits import Edit, Hint, make_edit

Suggest = Callable[[], Iterable[Correction]]


def given_in(essay: str, corrections: Sequence[Correction], is_practice: bool) -> Given:
    edits, hints = in_prose(corrections)
    return Given(
        prose=digest(essay),
        changes=[] if is_practice else [(edit.start, edit.end, edit.replacement) for edit in edits],
        places=[(edit.start, edit.end) for edit in edits] if is_practice else [],
        hints=[(hint.start, hint.end) for hint in hints],
        reasons=list(_reasons(corrections, is_practice)),
    )


def _reasons(
    corrections: Sequence[Correction], is_practice: bool
) -> Iterator[tuple[int, int, str, str, str]]:
    """Those of hints, and of the edits of a rule or a glossary. A plain edit can be explained again."""
    for start, each in zip(starts_of(c.source for c in corrections), corrections, strict=False):
        marks: list[Edit | Hint] = [e for e in each.edits if type(e) is not Edit and not is_practice]
        marks += each.hints
        for mark in marks:
            why = explain(each.source, mark)
            yield start + mark.start, start + mark.end, why.point, why.zh, why.en


def marks_from(given: Given | None, essay: str, suggest: Suggest) -> Marks | None:
    """`suggest` is asked for the answers that a copy hid."""
    if given is None or given.prose != digest(essay):
        return None
    why = {(a, b): Explanation(point, zh, en) for a, b, point, zh, en in given.reasons if point in POINTS}
    changes = [make_edit(essay, *change) for change in given.changes]
    answers = {(e.start, e.end): e for e in in_prose(list(suggest()))[0]} if given.places else {}
    # A place for which today's model has no edit is as good as a hint.
    unsure = sorted(given.hints + [place for place in given.places if place not in answers])
    return Marks(
        [RuleEdit(**asdict(edit), explanation=why.get((edit.start, edit.end))) for edit in changes],
        [answers[place] for place in given.places if place in answers],
        [RuleHint(start, end, essay[start:end], explanation=why.get((start, end))) for start, end in unsure],
    )
