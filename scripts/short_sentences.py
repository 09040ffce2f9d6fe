"""Copy prepared data, with only its short clean sentences, and with the grammar drills three times over.

python scripts/short_sentences.py DATA DRILLS OUT_DIR

The drills are taken from the data's clean text, from which those that overlap a dev or test set are gone.
"""

import shutil
import sys
from pathlib import Path

from copygec.text.files import read_lines
from copygec.training.prepared import clean_text_path, read_sentences

SHORT = range(7, 19)


def main(data: Path, drills_file: Path, folder: Path) -> None:
    drills = set(read_lines(drills_file))
    clean = [record.source for record in read_sentences(clean_text_path(data, "train"))]
    chosen = [s for s in clean if s in drills] * 3 + [s for s in clean if s not in drills and len(s) in SHORT]
    shutil.copytree(data, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("manifest.json"))
    clean_text_path(folder, "train").write_text("".join(f"{sentence}\n" for sentence in chosen), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
