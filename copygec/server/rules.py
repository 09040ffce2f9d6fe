"""The four types of edit, and hints, as LanguageTool rules, which a client can switch on and off."""

from collections.abc import Mapping, Sequence

from copygec.grammar.explaining import Explanation, explain
from copygec.text.edits import TYPE_NAMES, Edit, EditType, Hint

_CATEGORY = "GRAMMAR"
_HINT = "HINT"


def _rule_id(kind: str) -> str:
    return f"COPYGEC_{kind}"


def wanted_types(form: Mapping[str, str]) -> set[EditType]:
    return {kind for kind in TYPE_NAMES if _is_on(form, _rule_id(kind))}


def wants_hints(form: Mapping[str, str]) -> bool:
    return form.get("level") == "picky" and _is_on(form, _rule_id(_HINT))


def _is_on(form: Mapping[str, str], rule: str) -> bool:
    # Add-ons ask twice, for rules of the sentence and of the whole text, and would show each match twice.
    if form.get("mode") == "textLevelOnly":
        return False

    def lists(parameter: str, name: str) -> bool:
        return name in map(str.strip, form.get(parameter, "").split(","))

    if form.get("enabledOnly", "").lower() in ("true", "yes"):
        by_default = lists("enabledCategories", _CATEGORY)
    else:
        by_default = not lists("disabledCategories", _CATEGORY)
    return (by_default or lists("enabledRules", rule)) and not lists("disabledRules", rule)


def describe(text: str, edits: Sequence[Edit]) -> dict[str, object]:
    """The fields of a match that say what is wrong. Several edits are insertions and their neighbour."""
    reasons = [explain(text, edit) for edit in edits]
    main = next((i for i, edit in enumerate(edits) if edit.type != "M"), 0)
    kind = edits[main].type
    return _fields(reasons, kind, TYPE_NAMES[kind], reasons[main].point)


def describe_hint(text: str, hint: Hint) -> dict[str, object]:
    reason = explain(text, hint)
    return _fields([reason], _HINT, "提示 Hint", reason.point) | {"type": {"typeName": "Hint"}}


def _fields(reasons: Sequence[Explanation], kind: str, name: str, point: str) -> dict[str, object]:
    return {
        "message": " ".join(f"{reason.zh} {reason.en}" for reason in reasons),
        "shortMessage": name,
        "type": {"typeName": "Other"},
        "rule": {
            "id": _rule_id(kind),
            "subId": point,
            "description": name,
            "issueType": "grammar",
            "category": {"id": _CATEGORY, "name": "语法 Grammar"},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
