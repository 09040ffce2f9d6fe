"""Count how much more often native writers use each character than learners do.

    python scripts/fit_formality.py PREPARED_FOLDER >copygec/correction/decision/formality.tsv

A line has a log ratio, a tab, and the characters that have it. Every judge reads this table, so fit the
shipped models' judges again after changing it.
"""

import math
import sys
from collections import Counter, defaultdict
from pathlib import Path

from copygec.text.files import read_lines
from copygec.text.script import han_only

NATIVE = {"cctc", "ecspell", "lemon", "midu2022", "nlpcc2023"}
MIXED = {"excgec", "grammargpt"}
PRIOR = 20  # Uses, shared between the two in proportion. A character with fewer is left out.


def main(folder: Path) -> None:
    native, learners = Counter[str](), Counter[str]()
    for pair, corpus in zip(
        read_lines(folder / "train.tsv"), read_lines(folder / "train.corpus"), strict=True
    ):
        if corpus not in MIXED:
            (native if corpus in NATIVE else learners).update(han_only(pair.split("\t")[0]))
    totals, prior = (native.total(), learners.total()), PRIOR / (native.total() + learners.total())
    table = defaultdict(str)
    for character, uses in sorted((native + learners).items()):
        if uses >= PRIOR:
            ratio = (native[character] / totals[0] + prior) / (learners[character] / totals[1] + prior)
            table[round(4 * math.log(ratio)) / 4] += character
    sys.stdout.buffer.write("".join(f"{ratio}\t{table[ratio]}\n" for ratio in sorted(table)).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
