"""Every edit that a checkpoint proposes on dev and on a test set, with its confidence, and its mean α.

The search runs in a process of its own. A threshold can be chosen from its file afterwards, with no model.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from copygec.correction.record import Correction
from copygec.errors import InputError, as_one_line
from copygec.research.experiment.plan import FORMAT
from copygec.text.edits import apply_edits, make_edit
from copygec.text.files import read_lines
from copygec.text.table import read_pairs
from copygec.training.resuming import digest, note


class Proposals(NamedTuple):
    test: list[Correction]
    dev: list[Correction]
    alpha_correct: float | None = None
    alpha_faulty: float | None = None


def write_proposals(path: Path, proposals: Proposals) -> None:
    sets = {"test": proposals.test, "dev": proposals.dev}
    edits = {
        name: [[(e.start, e.end, e.replacement, e.confidence) for e in each.edits] for each in corrections]
        for name, corrections in sets.items()
    }
    sources = digest(*([each.source for each in corrections] for corrections in sets.values())).decode()
    saved = {"format": FORMAT, "sources": sources} | proposals._asdict() | edits
    note(path, json.dumps(saved, ensure_ascii=False).encode())


def read_proposals(path: Path, test: Sequence[str], dev: Sequence[str]) -> Proposals:
    saved = json.loads(path.read_bytes())
    if saved["sources"] != digest(test, dev).decode():
        raise InputError("was made from other dev or test sentences", path)
    return Proposals(
        list(map(_correction, test, saved["test"])),
        list(map(_correction, dev, saved["dev"])),
        saved["alpha_correct"],
        saved["alpha_faulty"],
    )


def _correction(source: str, rows: list[tuple[int, int, str, float]]) -> Correction:
    edits = tuple(replace(make_edit(source, a, b, text), confidence=p) for a, b, text, p in rows)
    return Correction(source, apply_edits(source, edits), edits)


def cli_main() -> None:
    checkpoint, sources, dev, path = map(Path, sys.argv[1:])
    from copygec.correction.corrector import Corrector
    from copygec.network.precision import without_cudnn
    from copygec.research.experiment.balance import mean_alphas

    without_cudnn()

    def correct(texts: list[str]) -> list[Correction]:
        # In order of length, a batch needs the least padding.
        found = {each.source: each for each in corrector.correct_many(sorted(set(texts), key=_by_length))}
        return [found[text] for text in texts]

    with as_one_line():
        corrector, records = Corrector.load(checkpoint, threshold=0, quick=True), list(read_pairs(dev))
        on_test, on_dev = correct(list(read_lines(sources, "utf-8"))), correct([r.source for r in records])
        sound = {record.source for record in records if record.source in record.references}
        groups = [c for c in on_dev if c.source in sound], [c for c in on_dev if c.source not in sound]
        write_proposals(path, Proposals(on_test, on_dev, *mean_alphas(checkpoint, *groups)))


def _by_length(text: str) -> tuple[int, str]:
    return len(text), text
