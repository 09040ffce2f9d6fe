"""A model's or an ensemble's scores on dev at each threshold, as `copygec export` gives for one checkpoint.

python benchmarks/dev_thresholds.py DEV_TSV MODEL...
"""

import sys
from pathlib import Path

from copygec import Corrector
from copygec.correction.tuning import as_lines, choose, sweep
from copygec.prepared import read_pairs

MOST_CHANGED = 0.08  # Below the limit of a tenth, so that other text stays within it.

if __name__ == "__main__":
    dev = list(read_pairs(Path(sys.argv[1])))
    found = Corrector.load(sys.argv[2:], threshold=0).correct_many(record.source for record in dev)
    table = sweep(list(found), [record.references for record in dev])
    print(*as_lines(table, choose(table, MOST_CHANGED), "chosen"), sep="\n")
