"""How the time to correct a document grows with its size, and what awkward Markdown costs.

The search is scripted, so the times are those of reading, placing edits, explaining and writing. They
are CPU times. The smaller document runs five times before the larger and five times after it, so that
both meet the same load. Awkward files run in a process of their own, under a memory cap.
"""

import argparse
import re
import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from itertools import cycle
from pathlib import Path
from statistics import fmean

from copygec import Corrector, Edit, explain
from copygec.correction.assessment import unjudged
from copygec.correction.search.hypothesis import Hypothesis
from copygec.documents.correcting import correct_document, corrected_lines
from copygec.documents.formats import open_document
from copygec.errors import InputError
from copygec.output.formats import render

SENTENCE = "他们去看老师了，然后要去吃饭。我不知到他住在哪儿，可是大家都很高兴。"
MARKED = "他们去看**老师**了，然后要[去吃饭](a.md)。我不知到`ls`在哪儿，\n可是大家都很高兴。"
CUE = "1\n00:00:01,000 --> 00:00:02,000\n<i>他们去看老师了</i>\n我不知到他住在哪儿\n\n"
ORDINARY = {
    "a sentence a line.txt": lambda n: f"{SENTENCE}\n" * n,
    "one line.txt": lambda n: SENTENCE * n,
    "one wrapped paragraph.txt": lambda n: "\n".join(textwrap.wrap(SENTENCE * n, 30)),
    "a guide.md": lambda n: f"## 标题\n\n- {MARKED}\n\n```\n代码\n```\n\n" * n,
    "one paragraph.md": lambda n: MARKED * n,
    "a table.md": lambda n: "甲|乙\n-|-\n" + f"{SENTENCE}|`ls`\n" * n,
    "subtitles.srt": lambda n: CUE * n,
    "rows.csv": lambda n: f'1,王芳,"{SENTENCE},""好""",是\r\n' * n,
    "one row.tsv": lambda n: f"{SENTENCE}\t1\t" * n,
    "one cell.csv": lambda n: '1,"' + f"{SENTENCE}\n" * n + '"',
}
AWKWARD = {
    "quotations": lambda n: ">" * n + SENTENCE,
    "lists on a line": lambda n: "- " * n + SENTENCE,
    "lists by indent": lambda n: "".join(" " * 2 * i + "- 好\n" for i in range(int(n**0.5))),
    "brackets": lambda n: "[" * n + SENTENCE + "]" * n,
    "images": lambda n: "![" * n + SENTENCE + "](a)" * n,
    "emphasis": lambda n: "*a **好 " * n + SENTENCE + " 好** a*" * n,
    "open links": lambda n: "[好](" * n,
    "open maths": lambda n: "\\begin{a}\n\\(好 $$\n\n" * n,
    "open maths in lists": lambda n: "- $$\n  好\n" * n,
    "open tags": lambda n: "好<code><!-- {{ " * n,
}
MEMORY_CAP = 1 << 30


class Everything:
    def __contains__(self, character: object) -> bool:
        return True


def search(sentences: list[str]) -> list[Hypothesis]:
    return [Hypothesis(text.replace("知到", "知道"), [1.0] * (len(text) + 1)) for text in sentences]


def mostly_right(text: str) -> str:
    """Leave one error in ten, or one in about 350 characters."""
    words = cycle(["知到", *["知道"] * 9])
    return re.sub("知到", lambda _: next(words), text)


def trip(path: Path) -> float:
    start = time.process_time()
    document = open_document(path)
    corrections = list(correct_document(Corrector(unjudged(search), Everything(), 0.5), document))
    document.to_bytes(corrections)
    "".join(render(corrected_lines(document, corrections), "lint", ""))
    return time.process_time() - start


def capped_trip(path: Path) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    explain("知到", Edit(1, 2, "到", "道", "S"))  # Loading the grammar is no cost of the file.
    outcome, start = "corrected", time.process_time()
    try:
        trip(path)
    except InputError as error:
        outcome = f"refused ({str(error).split(': ', 1)[1]})"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{time.process_time() - start:5.1f} s {peak:4} MB  {outcome}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=200, help="paragraphs, cues or rows in the smaller file")
    parser.add_argument("--depth", type=int, default=5000, help="repeats in an awkward file")
    parser.add_argument("--capped", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.capped:
        return capped_trip(args.capped)
    with tempfile.TemporaryDirectory() as folder:
        for name, make in ORDINARY.items():
            small, large = Path(folder, name), Path(folder, f"ten times {name}")
            small.write_text(mostly_right(make(args.units)), "utf-8")
            large.write_text(mostly_right(make(10 * args.units)), "utf-8")
            trip(small)  # The first explanation loads the grammar.
            times = [trip(path) for path in [*[small] * 5, large, *[small] * 5]]
            tenfold = times.pop(5)
            once = fmean(times)
            print(
                f"{name:26} {once:5.2f} s, ten times the size {tenfold:5.2f} s: {tenfold / once:4.1f} times"
            )
        for name, make in AWKWARD.items():
            (path := Path(folder, "awkward.md")).write_text(make(args.depth), "utf-8")
            print(f"{name:26} ", end="", flush=True)
            subprocess.run([sys.executable, __file__, "--capped", path], check=True)


if __name__ == "__main__":
    main()
