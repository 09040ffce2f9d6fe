"""What CGED scoring accepts from a system: diagnoses, or corrected sentences with their sources."""

import re

from copygec.errors import InputError
from copygec.scoring.cged.diagnoses import Diagnosis, parse_cged, unit_id
from copygec.scoring.inputs import TextFile, one_line_each
from copygec.scoring.parallel import begins_with_id, parse_records

_DIAGNOSIS = re.compile(
    r"\s*[!-~]+?\s*(,\s*$|[,\t]\s*(correct\b|[0-9]+\s*[,\t]\s*[0-9]+\s*[,\t]))", re.IGNORECASE
)


def cged_inputs(
    hypothesis: TextFile, source: TextFile | None
) -> tuple[dict[str, list[Diagnosis]] | dict[str, str], dict[str, str]]:
    """A system's diagnoses or corrected sentences, and any sources, by id."""
    path, lines = hypothesis
    sources = _sources(*source) if source else {}
    first = next((line for line in lines if line.strip()), "")
    if not first or _DIAGNOSIS.match(first):
        return parse_cged(lines, path), sources
    with_ids = begins_with_id(first)
    if source:
        lines = one_line_each(lines, len(sources), path, source.path)
        texts = dict(zip(sources, lines, strict=True))
        for number, (name, line) in enumerate(texts.items() if with_ids else (), 1):
            head, _, rest = line.partition("\t")
            if unit_id(head) != name:
                raise InputError(f"expected the id {name} and a tab, as in {source.path}", path, number)
            texts[name] = rest.removeprefix(sources[name] + "\t")
        return texts, sources
    if not with_ids or first.count("\t") < 2:
        cause = "isn't 'id, correct' or 'id, start, end, type'; corrected sentences need --source"
        raise InputError(cause, path, lines.index(first) + 1)
    texts = {}
    for record in parse_records(lines, path):
        name = unit_id(record.id) or record.id
        if len(record.targets) > 1 or name in texts:
            raise InputError(f"unit {name} has more than one correction", path, record.line)
        texts[name], sources[name] = record.targets[0], record.source
    return texts, sources


def _sources(path: str, lines: list[str]) -> dict[str, str]:
    sources: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        if line.strip():
            head, tab, text = line.partition("\t")
            name = unit_id(head)
            if not (tab and name):
                raise InputError("expected an id, a tab and a sentence; is a record broken?", path, number)
            if name in sources:
                raise InputError(f"unit {name} is listed twice", path, number)
            sources[name] = text
    return sources
