"""A user's pairs: which are held out, and the prepared folder that fairseq trains on."""

import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from random import Random

from copygec.errors import InputError
from copygec.text.headings import are_alike
from copygec.text.normalisation import normal_form
from copygec.text.phrases import fold
from copygec.text.script import traditional_lead
from copygec.text.table import Record, read_pairs
from copygec.training.prepared import Prepared, read_sentences, write_folder

LONGEST = 200
_BUNDLED = Path(str(files("copygec.training.finetuning")))
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 1000
_FEWEST_FAULTY, _FEWEST_IN_ALL = 20, 200
# One target in so many is also shown as a correct sentence, so the model learns where not to make the edit.
_FOR_EACH_COPY = 3
_CLOSING_REMARK = re.compile(r"(?<=[。！？])\s*[（(【][^（(【]*[）)】]\s*$")


def general_pairs() -> list[Record]:
    return list(read_pairs(_BUNDLED / "general.tsv", "utf-8"))


def usable_pairs(path: Path, encoding: str | None) -> tuple[list[Record], list[str]]:
    """The pairs that a model can learn from, and a line about each kind of thing that was left out."""
    # A heading that we don't know is one more pair whose sides are unlike.
    records = list(read_pairs(path, encoding, doubts_first_row=False))
    sized = [
        r for r in records if all(0 < len(side.strip()) <= LONGEST for side in (r.source, r.references[0]))
    ]
    if not sized:
        raise InputError(
            f"holds no pair of a sentence and its correction, each of 1 to {LONGEST} characters", path
        )
    notes = []
    if skipped := len(records) - len(sized):
        notes.append(f"skipped {skipped} pairs with an empty side, or one of over {LONGEST} characters")
    further = [_corrects(r.source, text) for r in sized for text in r.references[1:]]
    are_remarks = 2 * sum(further) < len(further)
    kept, unlike, remarks = [], [], 0
    for record in sized:
        targets = record.references[:1] if are_remarks else record.references
        bare = tuple(_without_remark(record.source, text) for text in targets)
        if references := tuple(text for text in bare if _corrects(record.source, text)):
            kept.append(record._replace(references=references))
            remarks += len(record.references) - len(references) + (bare != targets)
        else:
            unlike.append(record)
    if len(unlike) > len(kept):
        line, source, (target, *_) = unlike[len(unlike) // 2]
        cause = (
            f"most corrections are nothing like their sentences, as “{target}” is to “{source}”. "
            "Head the two columns 原句 and 改正, and give each correction whole: "
            "where nothing is wrong, repeat the sentence"
        )
        raise InputError(cause, path, line)
    if remarks:
        notes.append(f"left out {remarks} remarks that stand beside a correction")
    if unlike:
        notes.append(
            f"skipped {len(unlike)} pairs whose correction is nothing like the sentence, "
            f"the first on line {unlike[0].line}"
        )
    return kept, notes


def _corrects(source: str, text: str) -> bool:
    """A name, a remark or 无 may stand where a correction should."""
    return len(text.strip()) <= LONGEST and are_alike(fold(source.strip()), fold(text.strip()))


def _without_remark(source: str, text: str) -> str:
    """A teacher may add a remark in brackets after the full stop."""
    return text if source.rstrip().endswith(tuple("）)】")) else _CLOSING_REMARK.sub("", text)


def check_enough(records: Sequence[Record], path: Path) -> None:
    sources = {record.source for record in records}
    faulty = {record.source for record in records if record.source not in record.references}
    if len(faulty) < _FEWEST_FAULTY and len(sources) < _FEWEST_IN_ALL:
        raise InputError(
            f"too few pairs to learn from: it corrects {len(faulty)} of its {len(sources)} different "
            f"sentences. Fine-tuning needs {_FEWEST_FAULTY} corrected sentences, or {_FEWEST_IN_ALL} in all. "
            "Add more, or put a few fixed corrections in a --glossary",
            path,
        )


def hold_out(records: Sequence[Record], path: Path) -> tuple[list[Record], list[Record]]:
    """The pairs to train on, and a tenth to judge by. Pairs with the same target stay together.

    The faulty and the correct sentences each give their tenth, since either kind may be rare.
    """
    targets = {record.references[0] for record in records}
    if len(targets) < 2:
        raise InputError("needs at least two different sentences, since some are held out", path)
    mended = {record.references[0] for record in records if record.source not in record.references}
    share = min(_HELD_OUT_SHARE, _MOST_HELD_OUT / len(targets))
    kinds = sorted(mended), sorted(targets - mended)
    held = {t for kind in kinds for t in Random(0).sample(kind, round(share * len(kind)))} or {min(targets)}
    return [r for r in records if r.references[0] not in held], [
        r for r in records if r.references[0] in held
    ]


def prepare(folder: Path, train: Sequence[Record], dev: Sequence[Record], characters: Sequence[str]) -> int:
    """Write the folder, and return the number of target characters in an epoch."""
    pairs = [(source, target) for source, *targets in map(_normal, train) for target in targets]
    pairs += [(target, target) for source, target in pairs[::_FOR_EACH_COPY] if source != target]
    valid = list(map(_normal, dev))
    general = [record.source for record in read_sentences(_BUNDLED / "text.txt", "utf-8")]
    data = Prepared([(source, target, "yours") for source, target in pairs], valid, valid, general, [])
    write_folder(folder, data, dict.fromkeys(characters, 1), {})
    return sum(len(target) + 1 for _, target in pairs)


def unwritable(records: Sequence[Record], characters: Sequence[str]) -> list[str]:
    """The characters that a correction needs, and that the model can neither generate nor copy."""
    needed = {c for source, *targets in map(_normal, records) for c in "".join(targets) if c not in source}
    return sorted(needed - set(characters))


def _normal(record: Record) -> list[str]:
    texts = [text.strip().replace("\t", " ") for text in (record.source, *record.references)]
    is_traditional = traditional_lead("".join(texts)) > 0
    return [normal_form(text, is_traditional) for text in texts]
