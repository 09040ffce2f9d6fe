"""What a student is shown in place of a fix, and the titles of points as a reader sees them."""

from dataclasses import dataclass

from copygec.grammar.explaining import explain
from copygec.grammar.table import POINTS
from copygec.grammar.topics import is_safe_example, safe_topic
from copygec.text.edits import Edit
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


def _in_script(text: str, traditional: bool) -> str:
    return convert(text, "s2tw").translate(TO_CORNERS) if traditional else text


def point_title(point: str, language: str, traditional: bool = False) -> str:
    """The title of a point, in "zh" or "en". It may name the fix, so practice shows a `clue` instead."""
    return _in_script(POINTS[point].title(language), traditional)


def clue(source: str, edit: Edit, language: str, traditional: bool | None = None) -> Clue:
    """The kind of error that `edit` mends, in "zh" or "en". Unless given, the script is that of its text."""
    topic = safe_topic(explain(source, edit).point, edit)
    near = source[max(0, edit.start - _NEAR) : edit.end + _NEAR]
    if traditional is None:
        traditional = traditional_lead(near) > 0
    own = to_simplified(near)
    examples = (pair for pair in topic.examples if pair[0] not in own and is_safe_example(*pair, edit))
    title, wrong, right = (
        _in_script(text, traditional)
        for text in (topic.zh if language == "zh" else topic.en, *next(examples, ("", "")))
    )
    line = "{}（例：{} → {}）" if language == "zh" else "{} (as in {} → {})"
    return Clue(title, wrong, right, line.format(title, wrong, right) if wrong else title)
