"""Submission files for the shared tasks, from their input files of an id, a tab and a text."""

from collections.abc import Iterable, Iterator, Mapping

from copygec.correction.record import Correction
from copygec.scoring.cged.diagnoses import diagnose, format_cged
from copygec.scoring.cged.inputs import parse_sources
from copygec.scoring.inputs import TextFile


def read_task(path: str, form: str, encoding: str | None) -> dict[str, str]:
    """The texts to correct, by id. MuCGEC's dev file has its references after them."""
    units = parse_sources(*TextFile.read(path, encoding))
    return units if form == "cged" else {name: text.partition("\t")[0] for name, text in units.items()}


def as_submission(units: Mapping[str, str], corrections: Iterable[Correction], form: str) -> Iterator[str]:
    """The lines of each unit, from the corrections of the units' texts."""
    for (name, source), correction in zip(units.items(), corrections, strict=True):
        if form == "cged":
            yield format_cged(name, diagnose(source, correction.target))
        else:
            yield f"{name}\t{source}\t{correction.target}\n"
