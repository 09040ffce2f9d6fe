"""What CGED scoring accepts from a system: diagnoses, or corrected sentences with their sources."""

import re

from copygec.errors import InputError
from copygec.scoring.cged.diagnoses import Diagnosis, parse_cged, unit_id
from copygec.scoring.inputs import TextFile, one_line_each
from copygec.scoring.outputs import check_not_json, plain_output
from copygec.text.table import begins_with_id, data_rows, parse_pairs_with_ids, split_rows

_DIAGNOSIS = re.compile(
    r"\s*[!-~]+?\s*(,\s*$|[,\t]\s*(correct\b|[0-9]+\s*[,\t]\s*[0-9]+\s*[,\t]))", re.IGNORECASE
)


def cged_inputs(
    hypothesis: TextFile, source: TextFile | None
) -> tuple[dict[str, list[Diagnosis]] | dict[str, str], dict[str, str]]:
    """A system's diagnoses or corrected sentences, and any sources, by id."""
    path, lines = hypothesis
    sources = parse_sources(*source) if source else {}
    first = next((line for line in lines if line.strip()), "")
    if not first or _DIAGNOSIS.match(first):
        return parse_cged(lines, path), sources
    check_not_json(hypothesis)
    with_ids = begins_with_id(first.split("\t"))
    if source and not with_ids:
        corrected = plain_output(hypothesis, list(sources.values()), source.path)
        return dict(zip(sources, corrected, strict=True)), sources
    if source:
        lines = one_line_each(lines, len(sources), path, source.path)
        texts = dict(zip(sources, lines, strict=True))
        for number, (name, line) in enumerate(texts.items(), 1):
            head, _, rest = line.partition("\t")
            if unit_id(head) != name:
                raise InputError(f"expected the id {name} and a tab, as in {source.path}", path, number)
            texts[name] = rest.removeprefix(sources[name] + "\t")
        return texts, sources
    if not any(len(cells) > 2 and begins_with_id(cells) for _, cells in split_rows(lines)):
        cause = "isn't 'id, correct' or 'id, start, end, type'; corrected sentences need --source"
        raise InputError(cause, path, lines.index(first) + 1)
    texts = {}
    for label, record in parse_pairs_with_ids(lines, path):
        name = unit_id(label) or label
        if len(record.references) > 1 or name in texts:
            raise InputError(f"unit {name} has more than one correction", path, record.line)
        texts[name], sources[name] = record.references[0], record.source
    return texts, sources


def parse_sources(path: str, lines: list[str]) -> dict[str, str]:
    """A task's input file: each unit's text, by its id."""
    sources: dict[str, str] = {}
    for number, (head, *cells) in data_rows(lines):
        name = unit_id(head)
        if not (cells and name) or "," in name:
            raise InputError("expected an id, a tab and a sentence; is a record broken?", path, number)
        if name in sources:
            raise InputError(f"unit {name} is listed twice", path, number)
        sources[name] = "\t".join(cells)
    if not sources:
        raise InputError("holds no sentences", path)
    return sources
