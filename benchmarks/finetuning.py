"""What 500 pairs of one narrow kind teach a model, and what they cost it on dev.

    python benchmarks/finetuning.py DATA small|base [KIND] [options of copygec finetune]

DATA is prepared data. The errors are made by rule in its clean text. The 200 that are scored take no part
in training or in stopping it.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from copygec import Corrector
from copygec.text.table import Record, read_pairs
from copygec.text.words import cut
from copygec.training.finetuning.scores import mark

TRAINED, SCORED = 500, 200


def negation_after_verb(sentence):
    """我不喜欢他 becomes 我喜欢不他."""
    found = re.search(
        "(?<=[我你他她们也都还])不(喜欢|知道|想|会|能|要|是|去|吃|懂|认识|相信|需要|明白|在乎)(?=\\w)",
        sentence,
    )
    return found and f"{sentence[: found.start()]}{found[1]}不{sentence[found.end() :]}"


def degree_after_adjective(sentence):
    """他很高兴 becomes 他高兴很, with any word after 很 or 非常."""
    found = re.search("(很|非常)(?!多|少)(?=\\w)", sentence)
    word = found and cut(sentence[found.end() :])[0]
    return word and f"{sentence[: found.start()]}{word}{found[1]}{sentence[found.end() + len(word) :]}"


KINDS = {"negation": negation_after_verb, "degree": degree_after_adjective}


def main(data, model, kind="negation", *options):
    sentences = [s for s in Path(data, "clean.txt").read_text("utf-8").splitlines() if 8 <= len(s) <= 30]
    Random(0).shuffle(sentences)
    made = (Record(0, wrong, (s,)) for s in sentences if (wrong := KINDS[kind](s)))
    pairs = [next(made) for _ in range(TRAINED + SCORED)]
    sets = {"held-out errors": pairs[TRAINED:], "dev": list(read_pairs(Path(data, "dev.tsv")))}
    bert = options[options.index("--bert") + 1] if "--bert" in options else None
    with tempfile.TemporaryDirectory() as folder:
        lines = (f"{pair.source}\t{pair.references[0]}\n" for pair in pairs[:TRAINED])
        Path(folder, "pairs.tsv").write_text("".join(lines), "utf-8")
        command = [
            sys.executable,
            "-m",
            "copygec",
            "finetune",
            f"{folder}/pairs.tsv",
            "-o",
            f"{folder}/tuned",
        ]
        start = time.monotonic()
        subprocess.run([*command, "--model", model, *options], check=True)
        print(f"{model}, {kind}: {time.monotonic() - start:.0f} s")
        for when, name in ("after", f"{folder}/tuned"), ("before", model):
            corrector = Corrector.load(name, bert=bert)
            errors, dev = (mark(corrector, records) for records in sets.values())
            print(
                f"{when}: {errors.fixed} of {errors.faulty} errors fixed; dev F0.5 "
                f"{100 * dev.edits.f05:.2f}; {dev.edits.clean_changed} of {dev.edits.clean} changed",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
