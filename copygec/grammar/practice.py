"""What a student is shown in place of a fix, and the titles of points as a reader sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from copygec.grammar.explaining import Explanation, explain
from copygec.grammar.table import POINTS
from copygec.grammar.topics import HINT_POINTS, is_safe_example, safe_topic
from copygec.text.alignment import align
from copygec.text.edits import Edit, Hint
from copygec.text.normalisation import TO_CORNERS
from copygec.text.script import convert, to_simplified, traditional_lead

# Only this many characters on each side are read, so that a long paragraph costs no more than a sentence.
_NEAR = 100


@dataclass(frozen=True)
class Clue:
    """A title, an example of the same kind of error, and `text`, which is both in one line.

    `wrong` and `right` are empty if every example would show the fix. There is no point's id, since one such
    as `le-missing` is the answer.
    """

    title: str
    wrong: str
    right: str
    text: str


class Answers:
    """The fixes of a whole essay, so that the example for one edit doesn't give away another."""

    def __init__(self, edits: Iterable[Edit] = ()) -> None:
        changes = {(edit.original, edit.replacement) for edit in edits}
        self._changes = {(to_simplified(old), to_simplified(new)) for old, new in changes}
        self._words = {new for _, new in self._changes if len(new) > 1}

    def are_in(self, wrong: str, right: str) -> bool:
        """Whether an example makes one of the changes, or has one of the longer replacements."""
        parts = (right[start:end] for start, end in combinations(range(len(right) + 1), 2))
        made = ((edit.original, edit.replacement) for edit in align(wrong, right))
        return not (self._changes.isdisjoint(made) and self._words.isdisjoint(parts))


def _in_script(text: str, traditional: bool) -> str:
    return convert(text, "s2tw").translate(TO_CORNERS) if traditional else text


def point_title(point: str, language: str, traditional: bool = False) -> str:
    """The title of a point, in "zh" or "en". It may name the fix, so practice shows a `clue` instead."""
    return _in_script(POINTS[point].title(language), traditional)


def without_advice(source: str, hint: Hint, why: Explanation) -> Explanation:
    """A hint's `why`, for practice. A rule's may say what to write, so it gives way to one that doesn't."""
    return why if why.point in HINT_POINTS else explain(source, Hint(hint.start, hint.end, hint.original))


def clue(
    source: str, edit: Edit, language: str, traditional: bool | None = None, answers: Answers | None = None
) -> Clue:
    """The kind of error that `edit` mends, in "zh" or "en". Unless given, the script is that of its text."""
    topic = safe_topic(explain(source, edit).point, edit)
    near = source[max(0, edit.start - _NEAR) : edit.end + _NEAR]
    if traditional is None:
        traditional = traditional_lead(near) > 0
    own = to_simplified(near)
    examples = (
        pair
        for pair in topic.examples
        if pair[0] not in own and is_safe_example(*pair, edit) and not (answers and answers.are_in(*pair))
    )
    title, wrong, right = (
        _in_script(text, traditional)
        for text in (topic.zh if language == "zh" else topic.en, *next(examples, ("", "")))
    )
    line = "{}（例：{} → {}）" if language == "zh" else "{} (as in {} → {})"
    return Clue(title, wrong, right, line.format(title, wrong, right) if wrong else title)
