"""Tables of pairs: on each line an optional id, a source and its corrections, split by tabs.

The scorer, `data_prep` and training all read them here, as people and spreadsheets save them. The csv
module reads only a `.csv` file, since elsewhere it would eat a quotation mark that opens a sentence.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from copygec.text.files import read_lines
from copygec.text.headings import find_header, is_unknown_header, is_unpunctuated

_ID = re.compile(r"[!-~]+|\D{1,3}\d+")
_PRINTABLE_ASCII = re.compile(r"[!-~]*")
_QUOTED = re.compile('"(?:[^"]|"")*"')
# The layout is settled on the first rows, so that the rest can stream.
_SAMPLE = 200

Row = tuple[int, list[str]]
"""A line's number and its cells."""


class Record(NamedTuple):
    line: int
    source: str
    references: tuple[str, ...]


def read_pairs(
    path: str | Path, encoding: str | None = None, *, doubts_first_row: bool = True
) -> Iterator[Record]:
    """A first row that may be a title or a header is an error, unless the caller sifts the rows itself."""
    return (record for _, record in parse_pairs_with_ids(read_lines(path, encoding), path, doubts_first_row))


def parse_pairs(lines: Iterable[str], path: str | Path) -> Iterator[Record]:
    """Empty cells are padding. A record with nothing else after its source has one reference: ""."""
    return (record for _, record in parse_pairs_with_ids(lines, path))


def parse_pairs_with_ids(
    lines: Iterable[str], path: str | Path, doubts_first_row: bool = True
) -> Iterator[tuple[str, Record]]:
    """Either every record has an id or none has. A header is skipped, with any title above it."""
    is_csv = Path(path).suffix.lower() == ".csv"
    sample, rest = _sampled(_below_header(_csv_rows(lines, path) if is_csv else split_rows(lines)))
    with_ids = 2 * sum(begins_with_id(cells) for _, cells in sample) >= len(sample)
    if len(sample) > 1 and all(len(cells) == 1 for _, cells in sample):
        cause = "has no tabs; split each source from its correction by a tab, or name the file .csv"
        raise InputError(cause, path, sample[0][0])
    if sample and doubts_first_row:
        _check_first_row(sample, with_ids, path)
    width = _text_columns([cells[with_ids:] for _, cells in sample])
    for number, cells in chain(sample, rest):
        name = cells[0].strip() if with_ids else ""
        source, *references = cells[with_ids:][:width] or [""]
        if not references or (with_ids and not _ID.fullmatch(name)):
            layout = "an id, a source and a correction" if with_ids else "a source and a correction"
            raise InputError(f"expected {layout}, split by tabs; is a record broken in two?", path, number)
        if not with_ids and source.strip().isdecimal() and not "".join(references[1:]).isascii():
            cause = "the first column is a number, not a source; remove it, or name the file's format"
            raise InputError(cause, path, number)
        yield name, Record(number, source, tuple(filter(str.strip, references)) or ("",))


def begins_with_id(cells: Sequence[str]) -> bool:
    """Whether a short label stands before a sentence. In a row of two, a lone word is a source."""
    is_label = _ID.fullmatch(cells[0].strip()) and (len(cells) > 2 or re.search("[0-9]", cells[0]))
    return len(cells) > 1 and bool(is_label) and not _is_bare(cells[1])


def _text_columns(rows: Sequence[Sequence[str]]) -> int | None:
    """How many columns are text, if every Chinese pair is followed by a label or a remark in ASCII."""
    width = len(rows[0]) if len(rows) > 1 else 0
    if width < 3 or any(len(row) != width or row[0].isascii() or row[1].isascii() for row in rows):
        return None
    while all(row[width - 1].isascii() and row[width - 1].strip() for row in rows):
        width -= 1
    return width if width < len(rows[0]) else None


def _is_bare(cell: str) -> bool:
    return bool(_PRINTABLE_ASCII.fullmatch(cell))


def _sampled(rows: Iterator[Row]) -> tuple[list[Row], Iterator[Row]]:
    return list(islice(rows, _SAMPLE)), rows


def _csv_rows(lines: Iterable[str], path: str | Path) -> Iterator[Row]:
    """A spreadsheet gives every row the same width, so a longer one has a sentence cut at its comma."""
    lines = list(lines)
    delimiter = max("\t,;", key=lambda mark: sum(mark in line for line in lines[:_SAMPLE]))
    if delimiter == "\t":
        yield from split_rows(lines)
        return
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, cells) for cells in reader if any(map(str.strip, cells))]
    except csv.Error as error:
        raise InputError(
            f"isn't sound CSV ({error}); is a quotation mark unclosed?", path, reader.line_num
        ) from None
    width = min((len(cells) for _, cells in rows if len(cells) > 1), default=1)
    for number, cells in rows:
        if any(map(str.strip, cells[width:])):
            cause = (
                f"has more cells than other rows; put a sentence that holds {delimiter!r} in quotation marks"
            )
            raise InputError(cause, path, number)
        yield number, cells


def data_rows(lines: Iterable[str]) -> Iterator[Row]:
    return _below_header(split_rows(lines))


def _below_header(rows: Iterator[Row]) -> Iterator[Row]:
    """The rows of data, in the order of id, source and corrections if a header names the columns."""
    sample, rest = _sampled(rows)
    header = find_header([cells for _, cells in sample])
    if header is None:
        yield from chain(sample, rest)
        return
    for number, cells in chain(sample[header.row + 1 :], rest):
        if cells != sample[header.row][1]:  # Joining files repeats it.
            yield number, header.arrange(cells)


def _check_first_row(sample: list[Row], with_ids: bool, path: str | Path) -> None:
    number = sample[0][0]
    first, *others = (cells[with_ids:] for _, cells in sample)
    if is_unknown_header(first, others):
        cause = "this looks like a header; remove it, or name the columns source and target"
        raise InputError(cause, path, number)
    is_alone = not with_ids and not "".join(first[1:]).strip()
    if is_alone and is_unpunctuated(first[0]) and any(len(cells) > 1 for cells in others):
        raise InputError("has no correction; is it a title, or a record broken in two?", path, number)


def split_rows(lines: Iterable[str]) -> Iterator[Row]:
    """The cells of each line that isn't blank, with a spreadsheet's quoting undone.

    A sentence can have quotation marks of its own. They are a spreadsheet's if all the text in the file
    is quoted, if the line's id is, if the marks inside are doubled, or if they guard a comma as they do
    everywhere else in the file.
    """
    numbered = enumerate(map(_split, lines), 1)
    sample, rest = _sampled(row for row in numbered if any(map(str.strip, row[1])))
    header = find_header([cells for _, cells in sample])
    above = [cells for _, cells in sample[: header.row + 1]] if header else []
    data = (cells for _, cells in sample if len(cells) > 1 and cells not in above)
    bare = [cell for cells in data for cell in cells if not _QUOTED.fullmatch(cell)]
    always = all(map(_is_bare, bare)) and not any('"' in cell for cell in bare)
    guards_commas = not any("," in cell for cell in bare)
    for number, cells in chain(sample, rest):
        quoted = always or (_all_quoted(cells) and bool(_ID.fullmatch(cells[0])))
        yield number, [_unquote(cell, quoted or (guards_commas and "," in cell)) for cell in cells]


def _split(line: str) -> list[str]:
    """At each tab, but for one that a spreadsheet quoted along with its cell."""
    cells = line.removeprefix("\ufeff").split("\t")  # Joining files leaves byte-order marks inside.
    if len(cells) > 2 and '"' in line:
        for i in reversed(range(len(cells) - 1)):
            joined = f"{cells[i]}\t{cells[i + 1]}"
            if _QUOTED.fullmatch(joined) and not cells[i + 1].startswith('"'):
                cells[i : i + 2] = [joined]
    return cells


def split_cells(line: str) -> list[str]:
    """The cells of one line, judged alone."""
    cells = line.split("\t")
    return [_unquote(cell, _all_quoted(cells)) for cell in cells]


def _all_quoted(cells: list[str]) -> bool:
    return all(_QUOTED.fullmatch(cell) for cell in cells if cell)


def _unquote(cell: str, always: bool) -> str:
    is_wrapped = cell.startswith('"') and (always or '""' in cell or "\t" in cell) and _QUOTED.fullmatch(cell)
    return cell[1:-1].replace('""', '"') if is_wrapped else cell
