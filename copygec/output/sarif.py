"""SARIF 2.1.0, which code hosts show as notes on the lines of a change."""

import json
from collections.abc import Iterable, Iterator
from os import fsencode
from pathlib import Path
from typing import Any
from urllib.parse import quote_from_bytes

from copygec import __version__
from copygec.documents.correcting import Finding, Line
from copygec.documents.document import Part
from copygec.documents.formats import is_text
from copygec.output.lint import findings, message

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def as_sarif(lines: Iterable[Line], language: str) -> Iterator[str]:
    results = [_result(file, finding, language) for file, finding in findings(lines)]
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


def _result(file: str, finding: Finding, language: str) -> dict[str, Any]:
    artifact = {"uri": _uri(file)}
    place: dict[str, Any] = {"artifactLocation": artifact}
    text = message(finding, language)
    result = {
        "ruleId": finding.explanation.point,
        "level": "warning",
        "rank": round(100 * finding.edit.confidence, 1),
    }
    if is_text(file):
        place["region"] = _region(finding.parts[0], finding.parts[-1])
        replacements = [
            {"deletedRegion": _region(part, part), "insertedContent": {"text": part.edit.replacement}}
            for part in finding.parts
        ]
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}]}
        ]
    else:  # A Word file has no lines for a region to count.
        text = f"¶{finding.parts[0].line} {text}"
    # In a message, SARIF reads [text](address) as a link and {0} as a placeholder.
    text = text.translate({ord(c): "\\" + c for c in "\\[]"} | {ord(c): c * 2 for c in "{}"})
    return result | {"message": {"text": text}, "locations": [{"physicalLocation": place}]}


def _region(first: Part, last: Part) -> dict[str, int]:
    return {
        "startLine": first.line,
        "startColumn": first.edit.start + 1,
        "endLine": last.line,
        "endColumn": last.edit.end + 1,
    }


def _uri(file: str) -> str:
    """Relative to the working directory where it can be, since hosts look for it in the repository."""
    path = Path(file)
    if path.is_absolute() and not path.is_relative_to(Path.cwd()):
        return path.as_uri()
    return quote_from_bytes(
        fsencode((path.relative_to(Path.cwd()) if path.is_absolute() else path).as_posix())
    )
