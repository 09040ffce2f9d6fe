"""Which corpora a run uses, and the correct sentences that they give it."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from copygec.errors import InputError
from copygec.grammar.drills import drills
from copygec.text.files import read_lines
from copygec.text.table import Record, read_pairs
from copygec.training.prepared import clean_text_path, read_sentences

logger = logging.getLogger(__name__)

_CORPUS_SHARE = re.compile(r".+:(0?\.\d+|[01](\.0)?)")
_LENGTHS = re.compile(r"[0-9]{1,9}-[0-9]{1,9}")


@dataclass
class TextChoice:
    """Each field is a flag of the tasks that read clean text."""

    corpus_shares: str = field(
        default="",
        metadata={"help": "use only a share of these corpora each epoch, as in tocfl:0.5,sighan:0"},
    )
    clean_lengths: str = field(
        default="", metadata={"help": "use only the clean sentences of so many characters, as in 7-18"}
    )
    drills: int = field(
        default=0,
        metadata={"help": "use each grammar drill in the clean text this many times, whatever its length"},
    )


def check_choice(choice: TextChoice) -> None:
    if choice.corpus_shares and not all(map(_CORPUS_SHARE.fullmatch, choice.corpus_shares.split(","))):
        raise InputError("--corpus-shares takes names and shares from 0 to 1, such as tocfl:0.5,sighan:0")
    if choice.clean_lengths and not _LENGTHS.fullmatch(choice.clean_lengths):
        raise InputError("--clean-lengths takes the least and the most characters, such as 7-18")
    if not 0 <= choice.drills <= 100:
        raise InputError("--drills must be from 0 to 100")


def chances(choice: TextChoice, pairs: Path) -> dict[int, float]:
    """By line, the share of each pair whose corpus has one."""
    if not choice.corpus_shares:
        return {}
    items = (item.rpartition(":") for item in choice.corpus_shares.split(","))
    shares = {name: float(share) for name, _, share in items}
    names = list(read_lines(pairs.with_suffix(".corpus")))
    if absent := shares.keys() - set(names):
        logger.warning("--corpus-shares names %s, which %s doesn't hold", sorted(absent), pairs)
    return {line: shares[name] for line, name in enumerate(names, 1) if name in shares}


def clean_sentences(choice: TextChoice, folder: Path) -> list[Record]:
    path = clean_text_path(folder, "train")
    records = list(read_sentences(path)) if path.exists() else []
    known = set(drills()) if choice.drills else set()
    repeated = [record for record in records if record.source in known] * choice.drills
    others = [record for record in records if record.source not in known]
    if choice.clean_lengths:
        least, most = map(int, choice.clean_lengths.split("-"))
        others = [record for record in others if least <= len(record.source) <= most]
    if not repeated:
        return others
    # The line decides the noise, so each copy needs its own.
    return [record._replace(line=line) for line, record in enumerate(repeated + others, 1)]


def targets(choice: TextChoice, folder: Path) -> Iterator[Record]:
    """The pairs' targets as clean text, but for the corpora whose share is 0."""
    path = folder / "train.tsv"
    if path.exists():
        shares = chances(choice, path)
        for line, _, references in read_pairs(path):
            if shares.get(line, 1):  # Negative line numbers give these their own noise.
                yield Record(-line, references[0], references[:1])


def correct_sentences(choice: TextChoice, folder: Path) -> list[str]:
    """All the correct text that there is to train on."""
    return [record.source for record in (*clean_sentences(choice, folder), *targets(choice, folder))]
