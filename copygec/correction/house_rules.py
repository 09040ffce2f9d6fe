"""What stands beside the model and over it: rules, a glossary, kept words, and the grammar points wanted."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from copygec.correction.assessment import Assessment
from copygec.correction.candidates.glossary import glossary_edits
from copygec.correction.candidates.rules import Rules
from copygec.errors import InputError
from copygec.grammar.check import OWN_POINT
from copygec.grammar.explaining import explain
from copygec.grammar.table import POINTS, select_points
from copygec.text.composition import fill_in, is_clear
from copygec.text.edits import Edit, Hint
from copygec.text.glossary import Glossary
from copygec.text.paired_marks import without_lone_halves
from copygec.text.phrases import Phrases
from copygec.text.protection import Protection
from copygec.text.script import han_only

_TITLE = re.compile("《[^《》\n]*》")


@dataclass(frozen=True)
class HouseRules:
    keep: Phrases
    has_checks: bool  # Whether the rules of the table of grammar points apply.
    rules: Rules = field(default_factory=Rules)
    has_own_rules: bool = False
    glossary: Glossary | None = None
    points: frozenset[str] | None = None  # None for all of them.

    def chosen(
        self,
        glossary: Mapping[str, str] | None,
        only: Iterable[str],
        ignore: Iterable[str],
        rules: Iterable[Mapping[str, str]],
    ) -> "HouseRules":
        if isinstance(only, str) or isinstance(ignore, str):
            raise InputError("only and ignore take a list of points or groups, not one string")
        ignore, rules = list(ignore), list(rules)
        wanted, unwanted = select_points(only), select_points(ignore)
        # `only` narrows our edits. The user's own go only if they are ignored by name.
        points = ((wanted or frozenset(POINTS)) - unwanted - {OWN_POINT}) | ({OWN_POINT} - set(ignore))
        return replace(
            self,
            rules=Rules(rules),
            has_own_rules=bool(rules),
            glossary=Glossary(glossary) if glossary and "glossary" not in ignore else None,
            points=points if wanted or unwanted else None,
        )

    def protection(self, text: str) -> Protection:
        """Nothing may undo a kept word, or one of the glossary's right terms."""
        return Protection(text, self.keep, self.glossary.right if self.glossary else Phrases())

    def apply(
        self, text: str, script: str, model: Assessment, own_threshold: float, threshold: float
    ) -> Assessment:
        """Every edit and hint that stands. The glossary outranks the rules, and they outrank the model.

        They do so by the model's `own_threshold`, so that the user's `threshold` only ever filters.
        """
        titles = [match.span() for match in _TITLE.finditer(text)]

        def wants(mark: Edit | Hint) -> bool:
            return self._wants(text, mark, _meets(titles, mark), threshold)

        ruled = self._by_rules(text, script, own_threshold)
        edits = [e for e in _over(ruled.edits, model.edits) if e.confidence >= threshold and wants(e)]
        if self.glossary:
            # The neighbours of a wrong term were judged by that term, so the edits that touch it go too.
            edits = fill_in(glossary_edits(text, script, self.glossary, self.keep), edits)
        edits = without_lone_halves(text, edits)
        hints = fill_in(ruled.hints, model.hints)
        return Assessment(edits, [hint for hint in hints if is_clear(edits, hint) and wants(hint)])

    def _by_rules(self, text: str, script: str, least: float) -> Assessment:
        found = self.rules.findings(text, script) if self.has_checks or self.has_own_rules else ()
        marks = [
            mark for check, mark in found if check.is_own or (self.has_checks and mark.confidence >= least)
        ]
        marks = list(filter(self.protection(text).allows_rule, marks)) if marks else []
        return Assessment(
            [m for m in marks if isinstance(m, Edit)], [m for m in marks if isinstance(m, Hint)]
        )

    def _wants(self, text: str, mark: Edit | Hint, in_title: bool, threshold: float) -> bool:
        if self.points is None and not in_title:
            return True
        point = POINTS[explain(text, mark).point]
        # A title is a name, and is often odd on purpose.
        is_sure_slip = (
            isinstance(mark, Edit) and point.group == "spelling" and mark.confidence >= (1 + threshold) / 2
        )
        return (not in_title or is_sure_slip) and (self.points is None or point.id in self.points)


def _over(ruled: Sequence[Edit], proposed: Sequence[Edit]) -> list[Edit]:
    """The rules' edits, and the model's that touch none. A word is still mended beside a mended mark."""
    of_marks = [edit for edit in ruled if edit.original and not han_only(edit.original + edit.replacement)]
    spans = [(edit.start, edit.end) for edit in of_marks]
    of_words = [edit for edit in ruled if not _meets(spans, edit)]

    def stands(edit: Edit) -> bool:
        if (edit.original + edit.replacement).isalpha():
            return is_clear(of_words, edit) and not _meets(spans, edit)
        return is_clear(ruled, edit)

    return sorted([*ruled, *filter(stands, proposed)], key=lambda edit: (edit.start, edit.end))


def _meets(spans: Sequence[tuple[int, int]], mark: Edit | Hint) -> bool:
    """Whether a mark reaches into one of the spans, which are in order."""
    index = bisect_right(spans, mark.start, key=lambda span: span[1])
    return index < len(spans) and spans[index][0] < mark.end
