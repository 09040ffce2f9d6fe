"""How often a short plain-text file is read rightly: wrapped paragraphs whole, and other lines apart.

python benchmarks/wrapped_text.py CLEAN.txt...

Each corpus has one sentence a line. The files have 3 to 30 lines, and are seeded. One is read rightly if
the corrector would get exactly the sentences that it was made from. No model runs.
"""

import argparse
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from copygec.documents.plain import PlainText
from copygec.text.files import TextFile, read_lines
from copygec.text.sentences import split_sentences

LINES = range(3, 31)
SHORT = 5
# A Latin word stays whole, and a mark stays with the character that it belongs to.
_PIECE = re.compile(r"[“‘（《]*(?:[!-~]+|.)[，。、；：！？”’）》]*")

Sample = tuple[list[str], list[str]]
"""A file's lines, and the paragraphs that they stand for."""


def by_characters(paragraph: str, width: int) -> list[str]:
    return [paragraph[start : start + width] for start in range(0, len(paragraph), width)]


def by_columns(paragraph: str, width: int) -> list[str]:
    lines, used = [""], 0
    for piece in _PIECE.findall(paragraph):
        columns = sum(1 + (unicodedata.east_asian_width(c) in "WFA") for c in piece)
        if used and used + columns > 2 * width:
            lines, used = [*lines, ""], 0
        lines[-1] += piece
        used += columns
    return lines


def wrapped(wrap: Callable[[str, int], list[str]]) -> Callable[[Random, list[str], int], Sample]:
    def make(rng: Random, corpus: list[str], length: int) -> Sample:
        """Paragraphs of two to six sentences, parted by blank lines, by indents or by nothing."""
        width, (gap, indent) = rng.randint(15, 45), rng.choice([([""], ""), ([], "\u3000\u3000"), ([], "")])
        while True:
            lines: list[str] = []
            paragraphs: list[str] = []
            while len(lines) < length:
                paragraphs.append("".join(consecutive(rng, corpus, rng.randint(2, 6))))
                lines += [*(gap if lines else []), *wrap(indent + paragraphs[-1], width)]
            if len(lines) == length:
                return lines, paragraphs
            width = rng.randint(15, 45)

    return make


def one_a_line(share_with_stops: float) -> Callable[[Random, list[str], int], Sample]:
    def make(rng: Random, corpus: list[str], length: int) -> Sample:
        lines = consecutive(rng, corpus, length)
        lines = [line if rng.random() < share_with_stops else line.removesuffix("。") for line in lines]
        return lines, lines

    return make


KINDS = {
    "wrapped by characters": wrapped(by_characters),
    "wrapped by columns": wrapped(by_columns),
    "wrapped by textwrap": wrapped(textwrap.wrap),
    "a sentence a line": one_a_line(1),
    "without full stops": one_a_line(0),
    "half with full stops": one_a_line(0.5),
}


def consecutive(rng: Random, corpus: list[str], number: int) -> list[str]:
    start = rng.randrange(len(corpus) - number)
    return corpus[start : start + number]


def sentences(texts: list[str]) -> list[str]:
    pieces = (piece for text in texts for piece in split_sentences("".join(text.split()), 10_000))
    return list(filter(None, pieces))


def is_read_rightly(lines: list[str], paragraphs: list[str]) -> bool:
    text = "\n".join(lines)
    return sentences(list(PlainText(TextFile("a.txt", text, b"")).texts)) == sentences(paragraphs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--files", type=int, default=2800, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print the files that are misread")
    args = parser.parse_args()
    corpora = [[line for line in read_lines(path) if line.endswith(tuple("。！？"))] for path in args.corpora]
    corpora = [corpus for corpus in corpora if len(corpus) > LINES[-1]]
    for kind, make in KINDS.items():
        rng = Random(f"{args.seed} {kind}")
        right: Counter[bool] = Counter()
        made: Counter[bool] = Counter()
        for number in range(args.files):
            length = LINES[number % len(LINES)]
            lines, paragraphs = make(rng, rng.choice(corpora), length)
            made[length <= SHORT] += 1
            right[length <= SHORT] += (is_right := is_read_rightly(lines, paragraphs))
            if args.show and not is_right:
                print(textwrap.indent("\n".join(lines), "    "), end="\n\n")
        shares = right.total() / made.total(), right[True] / made[True]
        print(f"{kind:22} {shares[0]:7.2%} read rightly; {shares[1]:7.2%} of those up to {SHORT} lines")


if __name__ == "__main__":
    main()
