"""What MaxMatch accepts as a system's output and as a reference."""

from copygec.errors import InputError
from copygec.scoring.inputs import TextFile
from copygec.scoring.m2 import Sentence, looks_like_m2, parse_m2
from copygec.scoring.outputs import plain_output


def maxmatch_inputs(hypothesis: TextFile, reference: TextFile, raw: bool) -> tuple[list[str], list[Sentence]]:
    (hypothesis_path, lines), (gold_path, gold_lines) = hypothesis, reference
    if looks_like_m2(lines):
        if not looks_like_m2(gold_lines):
            raise InputError(
                f"the arguments are swapped: the M2 file {hypothesis_path} goes after {gold_path}"
            )
        raise InputError("is M2, not one sentence a line; `copygec m2 apply` gives its text", hypothesis_path)
    if any("\t" in line for line in gold_lines[:1]) and not looks_like_m2(gold_lines):
        raise InputError(
            "MaxMatch needs M2; for a table of pairs, use `copygec score --metric chars`", gold_path
        )
    gold = parse_m2(gold_lines, gold_path)
    sources = ["".join(sentence.tokens) for sentence in gold]
    return plain_output(hypothesis, sources, gold_path, segmented=not raw), gold
