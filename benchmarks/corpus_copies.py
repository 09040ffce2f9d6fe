"""How much of each corpus in one `--corpora` folder another holds, as when files were converted.

python benchmarks/corpus_copies.py FOLDER OTHER

Sentences and pairs are compared by their Han characters, in the form that training sees. It prints no text.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from copygec.text.script import han_only
from data_prep.cutting import cut_aligned
from data_prep.finding import find_corpora
from data_prep.normalisation import normalise
from data_prep.records import LONGEST, Record


def contents(files):
    found = set()
    for record in (record for file in files for record in file.read() if isinstance(record, Record)):
        source, references, *_ = normalise(record)
        for row in cut_aligned([source, *references[:1]], LONGEST):
            found.add(tuple(map(han_only, row)))
    return found


def main():
    first, second = (find_corpora(Path(folder)) for folder in sys.argv[1:])
    print(f"{'corpus':26}{'in FOLDER':>10}{'in OTHER':>10}{'share found':>13}")
    for corpus in first:
        ours, theirs = contents(first[corpus]), contents(second[corpus])
        if ours or theirs:
            share = f"{len(ours & theirs) / len(ours):.1%}" if ours else ""
            print(f"{corpus.name:26}{len(ours):10,}{len(theirs):10,}{share:>13}", flush=True)


if __name__ == "__main__":
    main()
