"""What the rules cost: their share of a quick correction, and their time on a line ten times as long.

These are ratios of CPU times from one run, after everything has loaded.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from copygec import Corrector
from copygec.correction.candidates.idioms import idiom_edits
from copygec.correction.candidates.rules import Rules
from copygec.text.files import read_lines

# Each is repeated to make a line: faults, the openings of long patterns, and marks that never close.
HARD_LINES = [
    "通过这次活动，使我懂得了合作。",
    "不仅原因是由于能否在大约",
    "发现、解决、",
    "他说“好(的《書,",
    "好。。。。。。。。--",
]
# A user may write no more gaps than these, and this line makes them try every length.
OWN_RULE = {"pattern": "的 ... 的 ... 完 了", "fix": ""}
OWN_LINE = "了完好的好的好的好的好"


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def growth(rules: Rules, unit: str) -> float:
    short, long = (unit * (size // len(unit)) for size in (5_000, 50_000))
    rules.find(unit)
    return seconds(lambda: rules.find(long)) / seconds(lambda: rules.find(short))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="sentences, one a line; the first 400 are used")
    parser.add_argument("--model", default="base")
    args = parser.parse_args()
    lines = [line.split("\t")[0] for line in read_lines(args.file)][:400]
    warm_up, timed = lines[::2], lines[1::2]
    rules, corrector = Rules(), Corrector.load(args.model, quick=True)
    list(corrector.correct_many(warm_up))
    # The rules go first, so that they pay for the patterns and words that they are the first to use.
    ruled = seconds(lambda: [(rules.find(line), idiom_edits(line)) for line in timed])
    whole = seconds(lambda: list(corrector.correct_many(timed)))
    print(f"The rules and idioms add {ruled / (whole - ruled):.1%} to {args.model} --quick")
    for unit in HARD_LINES:
        print(f"Ten times the line takes {growth(rules, unit):.1f} times as long: {unit}")
    print(f"And {growth(Rules([OWN_RULE]), OWN_LINE):.1f} times with a slow rule of your own")


if __name__ == "__main__":
    main()
