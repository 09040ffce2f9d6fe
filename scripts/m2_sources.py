"""Write the unsegmented sources of an M2 file as part0001.txt and so on: m2_sources.py GOLD FOLDER SIZE."""

import sys
from pathlib import Path

from copygec.errors import as_one_line
from copygec.scoring.m2 import read_m2


def main(gold: Path, folder: Path, size: int) -> None:
    sources = ["".join(sentence.tokens) + "\n" for sentence in read_m2(gold)]
    for number, start in enumerate(range(0, len(sources), size), 1):
        (folder / f"part{number:04}.txt").write_text("".join(sources[start : start + size]), "utf-8")


if __name__ == "__main__":
    with as_one_line():
        main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
