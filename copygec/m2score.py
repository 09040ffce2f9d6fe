"""`python -m copygec.m2score HYP GOLD`: MaxMatch, with the official scorer's arguments and output.

Start-up is a good part of a run, so this uses argparse and imports only what it needs.
"""

import argparse
import gc
import json
import os
import sys
from collections.abc import Sequence

from copygec.errors import InputError
from copygec.scoring.counts import total
from copygec.scoring.inputs import TextFile, blame
from copygec.scoring.maxmatch.inputs import maxmatch_inputs
from copygec.scoring.maxmatch.metric import compare
from copygec.scoring.maxmatch.segmentation import tokenize
from copygec.scoring.outputs import unlike_sources
from copygec.scoring.report.explanation import explain


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m copygec.m2score", description="Score corrections against an M2 file by MaxMatch."
    )
    add = parser.add_argument
    add("hypothesis", metavar="HYP", help="the system's output, one sentence a line; - is standard input")
    add("gold", metavar="GOLD", help="the reference, in M2")
    add("--json", action="store_true", help="print the counts and scores as JSON")
    add("--raw", action="store_true", help="HYP isn't cut into words: project the gold's segmentation on it")
    add("-v", "--verbose", "--very_verbose", action="store_true", help="list each sentence's edits")
    add("--beta", type=float, default=0.5, metavar="B", help="the weight of recall in F (default: 0.5)")
    add("--max_unchanged_words", type=int, default=2, metavar="N", help="kept words in an edit (default: 2)")
    add("--ignore_whitespace_casing", action="store_true", help="drop edits of only spaces or case")
    add("--encoding", help="of both files (default: detected)")
    return parser


def _score(args: argparse.Namespace) -> None:
    hypothesis, reference = (TextFile.read(path, args.encoding) for path in (args.hypothesis, args.gold))
    lines, gold = maxmatch_inputs(hypothesis, reference, args.raw)
    with blame(args.hypothesis):
        tokens = tokenize(lines, gold, args.raw)
    found = list(compare(tokens, gold, args.beta, args.max_unchanged_words, args.ignore_whitespace_casing))
    if note := unlike_sources(found):
        print(f"m2score: warning: {args.hypothesis}: {note}", file=sys.stderr)
    for comparison in found if args.verbose else ():
        print(explain(comparison), file=sys.stderr if args.json else sys.stdout)
    result = total(comparison.counts for comparison in found)
    if args.json:
        print(json.dumps(result.as_dict(args.beta)))
    else:
        print(f"Precision   : {result.precision:.4f}")
        print(f"Recall      : {result.recall:.4f}")
        print(f"F_{args.beta:.1f}       : {result.f(args.beta):.4f}")
    sys.stdout.flush()


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        _score(args)
    except InputError as error:
        print(f"m2score: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    gc.disable()  # Scoring makes many small objects and no cycles, so collections find nothing.
    sys.exit(main())
