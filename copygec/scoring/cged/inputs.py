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
    units = _units(*source) if source else []
    sources = dict(units)
    first = next((line for line in lines if line.strip()), "")
    if not first or _DIAGNOSIS.match(first):
        return parse_cged(lines, path), sources
    check_not_json(hypothesis)
    with_ids = begins_with_id(first.split("\t"))
    if source and not with_ids:
        corrected = plain_output(hypothesis, [text for _, text in units], source.path)
        return {name: line for (name, _), line in zip(units, corrected, strict=True)}, sources
    if source:
        lines = one_line_each(lines, len(units), path, source.path)
        texts = {}
        for number, ((name, _), line) in enumerate(zip(units, lines, strict=True), 1):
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
        if len(record.references) > 1 or texts.get(name, record.references[0]) != record.references[0]:
            raise InputError(f"unit {name} has more than one correction", path, record.line)
        texts[name], sources[name] = record.references[0], record.source
    return texts, sources


def parse_sources(path: str, lines: list[str]) -> dict[str, str]:
    """A task's input file: each unit's text, by its id."""
    return dict(_units(path, lines))


def _units(path: str, lines: list[str]) -> list[tuple[str, str]]:
    """The id and the text on each line. The input of 2021 has one line twice."""
    units = []
    sources: dict[str, str] = {}
    for number, (head, *cells) in data_rows(lines):
        name = unit_id(head)
        if not (cells and name) or "," in name:
            raise InputError("expected an id, a tab and a sentence; is a record broken?", path, number)
        text = "\t".join(cells).rstrip("\t")
        if sources.setdefault(name, text) != text:
            raise InputError(f"unit {name} is listed twice, with different texts", path, number)
        units.append((name, text))
    if not units:
        raise InputError("holds no sentences", path)
    return units
