"""SARIF 2.1.0, which code hosts show as notes on the lines of a change."""

import json
from collections.abc import Iterable, Iterator
from os import fsencode
from pathlib import Path
from typing import Any
from urllib.parse import quote_from_bytes

from copygec import __version__
from copygec.documents.correcting import Doubt, Finding, Line
from copygec.documents.document import Part, Spot
from copygec.output.lint import findings, message

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, SARIF reads {0} as a placeholder, and [text](address) as a link. It has no escape for the
# brackets of plain text, so a space keeps them from making one.
_PLAIN = {"{": "{{", "}": "}}", "](": "] ("}


def as_sarif(lines: Iterable[Line], language: str) -> Iterator[str]:
    results = [_result(line, finding, language) for line, _, finding in findings(lines)]
    rules = [_rule(point, language) for point in sorted({result["ruleId"] for result in results})]
    run = {
        "tool": {"driver": {"name": "copygec", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": results,
    }
    yield json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, ensure_ascii=False, indent=1)
    yield "\n"


def _rule(name: str, language: str) -> dict[str, Any]:
    from copygec.grammar.table import POINTS

    point = POINTS[name]
    example = f"{point.wrong} → {point.right}"
    return {
        "id": name,
        "shortDescription": {"text": point.title(language)},
        "fullDescription": {"text": f"{point.title(language)}: {example}"},
        "help": {"text": example},
        "properties": {"tags": [point.group]},
    }


def _result(line: Line, finding: Finding | Doubt, language: str) -> dict[str, Any]:
    artifact = {"uri": _uri(line.file)}
    text = message(finding, language)
    for special, plain in _PLAIN.items():
        text = text.replace(special, plain)
    is_edit = isinstance(finding, Finding)
    result: dict[str, Any] = {
        "ruleId": finding.explanation.point,
        "level": "warning" if is_edit else "note",
        "rank": round(100 * finding.parts[0][1].confidence, 1),
    }
    if line.is_text:
        region = _region(finding.parts[0], finding.parts[-1])
    else:  # A Word file has no lines to count, but hosts refuse a result that has none.
        region, text = {"startLine": 1}, f"¶{line.number} {text}"
    if line.is_text and isinstance(finding, Finding):
        replacements = [
            {"deletedRegion": _region(part, part), "insertedContent": {"text": part.edit.replacement}}
            for part in finding.parts
        ]
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}]}
        ]
    place = {"artifactLocation": artifact, "region": region}
    return result | {"message": {"text": text}, "locations": [{"physicalLocation": place}]}


def _region(first: Part | Spot, last: Part | Spot) -> dict[str, int]:
    (first_line, opening), (last_line, closing) = first, last
    return {
        "startLine": first_line,
        "startColumn": opening.start + 1,
        "endLine": last_line,
        "endColumn": closing.end + 1,
    }


def _uri(file: str) -> str:
    """Relative to the working directory where it can be, since hosts look for it in the repository."""
    path = Path(file)
    if path.is_absolute() and not path.is_relative_to(Path.cwd()):
        return path.as_uri()
    return quote_from_bytes(
        fsencode((path.relative_to(Path.cwd()) if path.is_absolute() else path).as_posix())
    )
