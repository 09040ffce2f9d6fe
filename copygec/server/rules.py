"""The four types of edit as LanguageTool rules, which a client can switch on and off."""

from collections.abc import Mapping, Sequence

from copygec.grammar.explaining import explain
from copygec.text.edits import TYPE_NAMES, Edit, EditType

_CATEGORY = "GRAMMAR"


def _rule_id(kind: EditType) -> str:
    return f"COPYGEC_{kind}"


def wanted_types(form: Mapping[str, str]) -> set[EditType]:
    # Add-ons ask twice, for rules of the sentence and of the whole text, and would show each edit twice.
    if form.get("mode") == "textLevelOnly":
        return set()

    def lists(parameter: str, name: str) -> bool:
        return name in map(str.strip, form.get(parameter, "").split(","))

    if form.get("enabledOnly", "").lower() in ("true", "yes"):
        by_default = lists("enabledCategories", _CATEGORY)
    else:
        by_default = not lists("disabledCategories", _CATEGORY)
    return {
        kind
        for kind in TYPE_NAMES
        if (by_default or lists("enabledRules", _rule_id(kind)))
        and not lists("disabledRules", _rule_id(kind))
    }


def describe(text: str, edits: Sequence[Edit]) -> dict[str, object]:
    """The fields of a match that say what is wrong. Several edits are insertions and their neighbour."""
    reasons = [explain(text, edit) for edit in edits]
    main = next((i for i, edit in enumerate(edits) if edit.type != "M"), 0)
    kind = edits[main].type
    return {
        "message": " ".join(f"{reason.zh} {reason.en}" for reason in reasons),
        "shortMessage": TYPE_NAMES[kind],
        "type": {"typeName": "Other"},
        "rule": {
            "id": _rule_id(kind),
            "subId": reasons[main].point,
            "description": TYPE_NAMES[kind],
            "issueType": "grammar",
            "category": {"id": _CATEGORY, "name": "语法 Grammar"},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
