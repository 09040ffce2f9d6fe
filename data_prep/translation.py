"""Tatoeba's English–Chinese pairs, split for translation into English."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from zlib import crc32

import click

from copygec.errors import InputError, as_one_line
from copygec.text.files import read_lines
from copygec.text.script import han_only, to_simplified
from copygec.text.table import split_rows

Pair = tuple[str, str]
_SPLITS = ["test", "valid", *["train"] * 23]


def split_pairs(pairs: Iterable[Pair]) -> dict[str, list[Pair]]:
    """Pairs linked by a shared sentence, whatever its case and punctuation, go to the same set."""
    keys = {pair: [re.sub(r"\W", "", side.lower()) for side in pair] for pair in pairs}
    parents: dict[str, str] = {}

    def root(key: str) -> str:
        while (parent := parents.get(key, key)) != key:
            parents[key] = parents.get(parent, parent)
            key = parent
        return key

    for sides in keys.values():
        first, second = sorted(map(root, sides))
        parents[second] = first
    splits: dict[str, list[Pair]] = {name: [] for name in _SPLITS}
    for pair, sides in keys.items():
        splits[_SPLITS[crc32(root(sides[0]).encode()) % len(_SPLITS)]].append(pair)
    return splits


def _read(corpus: Path) -> Iterator[Pair]:
    for line, cells in split_rows(read_lines(corpus)):
        english, chinese, *_ = (cell.strip() for cell in [*cells, ""])
        if not english or not han_only(chinese):
            raise InputError("expected English, a tab and Chinese, with no heading", corpus, line)
        yield to_simplified(chinese), english


def _lines(pairs: list[Pair], joins_references: bool) -> list[str]:
    if not joins_references:
        return ["\t".join(pair) for pair in pairs]
    references = defaultdict(list)
    for chinese, english in pairs:
        references[chinese].append(english)
    return ["\t".join([chinese, *english]) for chinese, english in references.items()]


@click.command()
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("out_dir", type=click.Path(file_okay=False, path_type=Path))
def main(corpus: Path, out_dir: Path) -> None:
    """Write train.tsv, valid.tsv and test.tsv, of Simplified Chinese, tab, English."""
    with as_one_line():
        splits = split_pairs(_read(corpus))
        if not all(splits.values()):
            raise InputError("has too few pairs to fill three sets", corpus)
    out_dir.mkdir(parents=True, exist_ok=True)
    for name, pairs in splits.items():
        lines = _lines(pairs, joins_references=name != "train")
        (out_dir / f"{name}.tsv").write_text("".join(f"{line}\n" for line in lines), "utf-8")
        click.echo(f"{len(lines):>10,} lines in {name}.tsv", err=True)


if __name__ == "__main__":
    main(prog_name="python -m data_prep.translation")
