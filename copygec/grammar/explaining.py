"""The grammar point and the reason behind an edit."""

import re
from dataclasses import InitVar, dataclass

from copygec.grammar.rule import Reason
from copygec.grammar.table import POINTS
from copygec.text.edits import Edit, Hint, classify, make_edit
from copygec.text.glossary import GlossaryEdit
from copygec.text.normalisation import TO_CORNERS
from copygec.text.script import convert

_GENERAL = {"R": "redundant", "M": "missing", "S": "selection", "W": "word-order"}
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Explanation:
    """`point` is a grammar point's stable id, and `zh` and `en` give the reason in each language."""

    point: str
    zh: str
    en: str

    def reason(self, language: str) -> str:
        """The reason in "zh" or "en"."""
        return self.zh if language == "zh" else self.en


@dataclass(frozen=True)
class _Explained:
    # No field, so that `asdict` leaves it out. `replace` still keeps it.
    explanation: InitVar[Explanation | None] = None

    def __post_init__(self, explanation: Explanation | None) -> None:
        object.__setattr__(self, "explanation", explanation)


@dataclass(frozen=True)
class RuleEdit(_Explained, Edit):
    """An edit that a rule made, which brings its own explanation."""


@dataclass(frozen=True)
class RuleHint(_Explained, Hint):
    """The same for a hint."""


def _fill(template: str, words: dict[str, str], quotes: str) -> str:
    def quoted(placeholder: re.Match[str]) -> str:
        name = placeholder[1]
        return quotes.format("".join(words[digit] for digit in name) if name.isdigit() else words[name])

    return _PLACEHOLDER.sub(quoted, template)


def worded(reason: Reason, words: dict[str, str], is_traditional: bool) -> Explanation:
    """A reason with the writer's words in it, in the writer's script."""
    point, zh, en = reason
    if is_traditional:
        zh, en = convert(zh, "s2tw").translate(TO_CORNERS), convert(en, "s2tw")
    return Explanation(
        point, _fill(zh, words, "「{}」" if is_traditional else "“{}”"), _fill(en, words, "{}")
    )


def explain(source: str, edit: Edit | Hint) -> Explanation:
    """Say why `edit` improves `source`. An edit that fits no point gets a general one for its type.

    Given a hint, it says what seems wrong there, and never gives a fix.

    The reasons quote the writer's words, and are in Traditional script if the text round the edit is.
    """
    own: Explanation | None = getattr(edit, "explanation", None)
    if own:
        return own
    # These import jieba, which is slow, and which a command needs only once it has an edit to explain.
    from copygec.grammar.fix import Fix
    from copygec.grammar.hinting import suspect
    from copygec.grammar.recognising import recognise
    from copygec.grammar.uses import by_use

    if isinstance(edit, Hint):
        fix = Fix(source, make_edit(source, edit.start, edit.end, edit.original))
        reason, words = suspect(fix, Fix(source, edit.guess) if edit.guess else None)
    else:
        fix = Fix(source, edit)
        is_term = isinstance(edit, GlossaryEdit)
        general = POINTS["glossary" if is_term else _GENERAL[classify(edit.original, edit.replacement)]]
        found = None if is_term else recognise(fix) or by_use(fix, general.id)
        reason, words = found or fix.finding(general.reasons["any"], fix.start, fix.end)
    return worded(reason, words, fix.is_traditional)
