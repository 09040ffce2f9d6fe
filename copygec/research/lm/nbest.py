"""The hypotheses in what fairseq-generate or fairseq-interactive printed."""

import re
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from copygec.text.files import read_lines

_TAG = re.compile(r"D-(\d+)\t")


class Candidate(NamedTuple):
    text: str
    score: float
    """fairseq's: by default, the mean log₂ probability of a token."""


def read_nbest(path: str | Path, encoding: str | None = None) -> list[list[Candidate]]:
    """Each sentence's candidates, best first, in the order of the input."""
    found: dict[int, list[Candidate]] = {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        if tag := _TAG.match(line):
            score, _, text = line[tag.end() :].partition("\t")
            try:
                found.setdefault(int(tag[1]), []).append(Candidate(text, float(score)))
            except ValueError:
                raise InputError(
                    "expected D-, a number, a tab, a score, a tab and text", path, number
                ) from None
    if not found:
        raise InputError("has no D- lines; give what fairseq-generate or fairseq-interactive printed", path)
    if (absent := next((n for n in range(len(found)) if n not in found), None)) is not None:
        raise InputError(f"has no D-{absent}; fairseq skipped that sentence, or was stopped", path)
    return [found[n] for n in range(len(found))]
