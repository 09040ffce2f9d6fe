"""A user's pairs: which are held out, and the prepared folder that fairseq trains on."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from random import Random

from copygec.errors import InputError
from copygec.text.normalisation import normal_form
from copygec.text.script import traditional_lead
from copygec.text.table import Record, read_pairs
from copygec.training.prepared import Prepared, read_sentences, write_folder

LONGEST = 200
_BUNDLED = Path(str(files("copygec.training.finetuning")))
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 1000
# One target in so many is also shown as a correct sentence, so the model learns where not to make the edit.
_FOR_EACH_COPY = 3


def general_pairs() -> list[Record]:
    return list(read_pairs(_BUNDLED / "general.tsv", "utf-8"))


def usable_pairs(path: Path, encoding: str | None) -> tuple[list[Record], int]:
    """The pairs that a model can take, and the number of others, which are empty or too long."""
    records = list(read_pairs(path, encoding))
    kept = [r for r in records if all(0 < len(side.strip()) <= LONGEST for side in (r.source, *r.references))]
    if not kept:
        raise InputError(
            f"holds no pair of a sentence and its correction, each of 1 to {LONGEST} characters", path
        )
    return kept, len(records) - len(kept)


def hold_out(records: Sequence[Record], path: Path) -> tuple[list[Record], list[Record]]:
    """The pairs to train on, and a tenth to judge by. Pairs with the same target stay together."""
    targets = sorted({record.references[0] for record in records})
    if len(targets) < 2:
        raise InputError("needs at least two different sentences, since some are held out", path)
    count = min(max(1, round(_HELD_OUT_SHARE * len(targets))), _MOST_HELD_OUT)
    held = set(Random(0).sample(targets, count))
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
    texts = [text.strip() for text in (record.source, *record.references)]
    is_traditional = traditional_lead("".join(texts)) > 0
    return [normal_form(text, is_traditional) for text in texts]
