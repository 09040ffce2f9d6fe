"""CGED's diagnoses: reading them, and deriving them from corrected sentences."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, cast

from copygec.errors import InputError
from copygec.scoring.limits import check_length
from copygec.scoring.m2 import TYPES
from copygec.text.alignment import align
from copygec.text.edits import EditType
from copygec.text.files import read_lines

_SEPARATOR = re.compile(r"\s*,\s*|\t\s*")
_ID = re.compile(r"\(sid=([!-~]+)\)|([!-~]+)")
_OFFSET = re.compile(r"[0-9]{1,9}")
_SECOND_RECORD = re.compile(r"\bcorrect\b|\d,\d+,[RMSW]\b")


class Diagnosis(NamedTuple):
    """Offsets count from 1 and include both ends. What is missing goes before `start`."""

    start: int
    end: int
    type: EditType
    answers: tuple[str, ...] = ()


def unit_id(field: str) -> str | None:
    """The id in a field, which input files of 2016 and 2017 write as `(sid=…)`."""
    found = _ID.fullmatch(field.strip())
    return (found[1] or found[2]) if found else None


def diagnose(source: str, corrected: str) -> list[Diagnosis]:
    """The diagnoses that a corrected sentence implies. A change of whitespace alone is none."""
    check_length(max(len(source), len(corrected)))
    return [
        Diagnosis(
            edit.start + 1,
            max(edit.end, edit.start + 1),
            edit.type,
            (edit.replacement.strip(),) if edit.type in "MS" else (),
        )
        for edit in align(source, corrected)
        if (edit.original + edit.replacement).strip()
    ]


def format_cged(name: str, diagnoses: Iterable[Diagnosis]) -> str:
    """A unit's lines in a result file. An answer that holds a comma can't be written, and is left out."""
    rows = [
        (*found[:3], *(text for text in found.answers if text and "," not in text)) for found in diagnoses
    ]
    return "".join(", ".join(map(str, (name, *row))) + "\n" for row in rows or [("correct",)])


def read_cged(path: str | Path, encoding: str | None = None) -> dict[str, list[Diagnosis]]:
    """A truth or result file's diagnoses by id; a correct unit has none. A fault raises `InputError`."""
    return parse_cged(read_lines(path, encoding), path)


def parse_cged(lines: Iterable[str], path: str | Path) -> dict[str, list[Diagnosis]]:
    units: dict[str, list[Diagnosis]] = {}
    for number, line in enumerate(lines, 1):
        first, *fields = _SEPARATOR.split(line.removeprefix("\ufeff").strip())
        name, separated = unit_id(first), bool(fields)
        while fields and not fields[-1]:
            fields.pop()
        # The truth of 2018 has lines with only an id and a comma, which the official script passes over.
        if not fields and (not first or (name and separated)):
            continue
        try:
            if name is None or not fields:
                raise ValueError(
                    f"expected 'id, correct' or 'id, start, end, type', not {line.strip()[:30]!r}"
                )
            found = [] if [field.lower() for field in fields] == ["correct"] else [_diagnosis(fields)]
            if name in units and bool(units[name]) != bool(found):
                raise ValueError(f"unit {name} is listed both as correct and with an error")
        except ValueError as error:
            raise InputError(str(error), path, number) from None
        units.setdefault(name, []).extend(found)
    if not units:
        raise InputError("holds no diagnoses", path)
    return units


def _diagnosis(fields: list[str]) -> Diagnosis:
    if len(fields) < 3 or not (_OFFSET.fullmatch(fields[0]) and _OFFSET.fullmatch(fields[1])):
        found = ", ".join(fields)[:30]
        raise ValueError(f"after the id comes 'correct', or two offsets and a type, not {found!r}")
    start, end, kind = int(fields[0]), int(fields[1]), fields[2].upper()
    if kind not in TYPES:
        raise ValueError(f"the type must be R, M, S or W, not {fields[2][:20]!r}")
    if not 1 <= start <= end:
        raise ValueError(f"offsets count from 1 and include both ends, so {start} to {end} is no span")
    answers = tuple(filter(None, fields[3:]))
    if _SECOND_RECORD.search(",".join(answers)):
        raise ValueError("two records seem to be on this line")
    return Diagnosis(start, end, cast(EditType, kind), answers if kind in "MS" else ())
