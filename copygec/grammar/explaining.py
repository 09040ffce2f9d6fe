"""The grammar point and the reason behind an edit."""

import re
from dataclasses import dataclass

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


def _fill(template: str, words: dict[str, str], quotes: str) -> str:
    def quoted(placeholder: re.Match[str]) -> str:
        name = placeholder[1]
        return quotes.format("".join(words[digit] for digit in name) if name.isdigit() else words[name])

    return _PLACEHOLDER.sub(quoted, template)


def explain(source: str, edit: Edit | Hint) -> Explanation:
    """Say why `edit` improves `source`. An edit that fits no point gets a general one for its type.

    Given a hint, it says what seems wrong there, and never gives a fix.

    The reasons quote the writer's words, and are in Traditional script if the text round the edit is.
    """
    # These import jieba, which is slow, and which a command needs only once it has an edit to explain.
    from copygec.grammar.fix import Fix
    from copygec.grammar.hinting import suspect
    from copygec.grammar.recognising import recognise

    if isinstance(edit, Hint):
        fix = Fix(source, make_edit(source, edit.start, edit.end, edit.original))
        (point, zh, en), words = suspect(fix)
    else:
        fix = Fix(source, edit)
        is_term = isinstance(edit, GlossaryEdit)
        general = POINTS["glossary" if is_term else _GENERAL[classify(edit.original, edit.replacement)]]
        found = None if is_term else recognise(fix)
        (point, zh, en), words = found or fix.finding(general.reasons["any"], fix.start, fix.end)
    if fix.is_traditional:
        zh, en = convert(zh, "s2tw").translate(TO_CORNERS), convert(en, "s2tw")
    return Explanation(
        point, _fill(zh, words, "「{}」" if fix.is_traditional else "“{}”"), _fill(en, words, "{}")
    )
