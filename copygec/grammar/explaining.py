"""The grammar point and the reason behind an edit."""

from dataclasses import dataclass

from copygec.text.edits import Edit
from copygec.text.glossary import GlossaryEdit


@dataclass(frozen=True)
class Explanation:
    """`point` is a grammar point's stable id, and `zh` and `en` give the reason in each language."""

    point: str
    zh: str
    en: str

    def reason(self, language: str) -> str:
        """The reason in "zh" or "en"."""
        return self.zh if language == "zh" else self.en


def explain(source: str, edit: Edit) -> Explanation:
    """Say why `edit` improves `source`. An edit that fits no point gets a general one for its type."""
    old, new = edit.original, edit.replacement
    if isinstance(edit, GlossaryEdit):
        return Explanation(
            "glossary", f"术语表规定“{old}”写作“{new}”。", f"The glossary has {new} for {old}."
        )
    if {old, new} <= set("的地得"):
        return Explanation("de-confused", f"这里用“{new}”，不用“{old}”。", f"Use {new} here, not {old}.")
    if (old, new) == ("到", "道") and source[: edit.start].endswith("知"):
        return Explanation(
            "sound-alike",
            "“到”和“道”读音相近，这个词是“知道”。",
            "到 and 道 sound alike, and the word is 知道.",
        )
    if edit.type == "R":
        return Explanation("redundant", f"这里不需要“{old}”。", f"{old} is not needed here.")
    if edit.type == "M":
        return Explanation("missing", f"这里少了“{new}”。", f"{new} is missing here.")
    if edit.type == "W":
        return Explanation("word-order", f"这里的顺序应该是“{new}”。", f"The order here is {new}.")
    return Explanation("selection", f"这里用“{new}”，不用“{old}”。", f"Use {new} here, not {old}.")
