"""What the default number format of `base`'s BERT costs in F0.5 on dev, and gains in time, against float32.

python benchmarks/bert_precision.py DEV_TSV
"""

import sys
import time
from pathlib import Path

from copygec import Corrector
from copygec.correction.batched_search import BatchedSearch
from copygec.correction.loading import load_model
from copygec.correction.shipped import find_checkpoint
from copygec.correction.tuning import sweep
from copygec.network.precision import fastest
from copygec.prepared import Record, read_pairs


def measure(precision: str, records: list[Record]) -> tuple[float, float]:
    model, threshold = load_model(find_checkpoint("base"), precision)
    corrector = Corrector(BatchedSearch([model], None), set(model.stamp.symbols), 0)
    corrector.correct(records[0].source)  # Packs the weights.
    start = time.perf_counter()
    found = list(corrector.correct_many(record.source for record in records))
    seconds = time.perf_counter() - start
    return 100 * sweep(found, [record.references for record in records])[threshold].f05, seconds


if __name__ == "__main__":
    dev = list(read_pairs(Path(sys.argv[1])))
    (plain, plain_time), (ours, our_time) = measure("float32", dev), measure(fastest(), dev)
    print(f"F0.5: float32 {plain:.2f}, {fastest()} {ours:.2f}, {plain_time / our_time:.2f} times as fast")
