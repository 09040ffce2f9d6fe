"""Tab-separated text: on each line an optional id, a source, and its corrections."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from copygec.text.table import all_quoted, unquote

NO_ERROR = "没有错误"
CANNOT_ANNOTATE = "无法标注"

_ID = re.compile(r"[!-~]+|\D{1,3}\d+")
_HEADINGS = {"id", "sid", "source", "src", "编号", "序号", "原句"}


class Record(NamedTuple):
    source: str
    targets: tuple[str, ...]
    line: int = 0
    id: str = ""


def begins_with_id(line: str) -> bool:
    first, tab, _ = line.partition("\t")
    return bool(tab and _ID.fullmatch(first.strip()))


def parse_records(lines: Iterable[str], path: str | Path) -> list[Record]:
    """Either every record has an id or none has. A record with only empty targets has one: ""."""
    rows = list(_rows(lines))
    if rows and rows[0][1][0].strip().lower() in _HEADINGS:
        del rows[0]
    if not rows:
        raise InputError("holds no sentences", path)
    with_ids = 2 * sum(begins_with_id("\t".join(fields)) for _, fields in rows) >= len(rows)
    layout = "an id, a source and a correction" if with_ids else "a source and a correction"
    records = []
    for number, fields in rows:
        name = fields.pop(0).strip() if with_ids else ""
        if len(fields) < 2 or (with_ids and not _ID.fullmatch(name)):
            cause = f"expected {layout}, split by tabs; is a record broken over two lines?"
            raise InputError(cause, path, number)
        targets = tuple(field for field in fields[1:] if field.strip()) or (fields[1],)
        records.append(Record(fields[0], targets, number, name))
    return records


def _rows(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            fields = line.removeprefix("\ufeff").split("\t")
            always = all_quoted(fields) and bool(_ID.fullmatch(fields[0]))
            yield number, [unquote(field, always) for field in fields]


def without_spaces(text: str) -> str:
    return "".join(text.split())
