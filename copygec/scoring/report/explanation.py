"""Why a sentence scored as it did, as plain text."""

import re

from copygec.scoring.counts import Comparison
from copygec.text.edits import Edit

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """`text` with the characters that a terminal would obey spelled out."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def verdicts(comparison: Comparison) -> list[tuple[str, Edit]]:
    """The sentence's edits from left to right, each called matched, missed or spurious."""
    groups = {"matched": comparison.matched, "missed": comparison.missed, "spurious": comparison.spurious}
    found = [(verdict, edit) for verdict, edits in groups.items() for edit in edits]
    return sorted(found, key=lambda pair: (pair[1].start, pair[1].end))


def change(edit: Edit) -> str:
    if not (edit.original or edit.replacement):  # A CGED diagnosis may give a place and no text.
        return ""
    return f"{edit.original or '∅'} → {edit.replacement or '∅'}"


def explain(comparison: Comparison) -> str:
    lines = [f"Sentence {comparison.name}, annotator {comparison.annotator}"]
    if comparison.source:
        lines.append(f"  source      {comparison.source}")
    if comparison.hypothesis:
        lines.append(f"  hypothesis  {comparison.hypothesis}")
    for verdict, edit in verdicts(comparison):
        lines.append(f"  {verdict:<10}  {edit.type} {edit.start}:{edit.end}  {change(edit)}".rstrip())
    return "".join(visible(line) + "\n" for line in lines)
