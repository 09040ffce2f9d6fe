"""YACLC, as JSON lines or as CCL2022's `.para` files of id, source and references."""

import json
from collections.abc import Iterator

from data_prep.readers.published import File, published_lines, unless_damaged
from data_prep.records import MALFORMED, YACLC, Damaged, Record


def read_yaclc(path: File) -> Iterator[Record | Damaged]:
    # Nothing but its name tells a `.para` file of fluent rewrites from one of minimal corrections.
    fluency = "fluency" in path.name
    for line in published_lines(path):
        record = _from_json(line) if line.lstrip().startswith("{") else _from_para(line, fluency)
        yield unless_damaged(record) if record and record.references else MALFORMED


def _from_json(line: str) -> Record | None:
    try:
        entry = json.loads(line)
        every = tuple(note["correction"].strip() for note in entry["sentence_annos"])
        minimal = tuple(
            text for text, note in zip(every, entry["sentence_annos"], strict=True) if note["is_grammatical"]
        )
        return Record(entry["sentence_text"].strip(), minimal or every, YACLC, fluency=not minimal)
    except (ValueError, KeyError, TypeError, AttributeError):
        return None


def _from_para(line: str, fluency: bool) -> Record | None:
    fields = line.rstrip("\t").split("\t")
    return Record(fields[1], tuple(fields[2:]), YACLC, fluency) if len(fields) > 2 else None
