"""Half-width and full-width punctuation."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

FULL_WIDTH = str.maketrans(",;:?!.()", "，；：？！。（）")
# A straight quotation mark is the half-width form of all of these.
_ONE_WIDTH = FULL_WIDTH | str.maketrans("“”「」", '""""')


def with_widths_of(source: str, target: str) -> str:
    """`target`, with each mark that it only widens or narrows as `source` has it.

    A half-width mark gets back the space after it, which a full-width one has no need of.
    """
    parts: list[str] = []
    for step in Levenshtein.opcodes(source.translate(_ONE_WIDTH), target.translate(_ONE_WIDTH)):
        start = step.src_start
        old, new = source[start : step.src_end], target[step.dest_start : step.dest_end]
        if step.tag == "equal":
            parts += (a if a.isascii() or b.isascii() else b for a, b in zip(old, new, strict=True))
        elif (old, new) == (" ", "") and start and ord(source[start - 1]) in FULL_WIDTH:
            parts.append(old)
        else:
            parts.append(new)
    return "".join(parts)


def as_references_keep_widths(source: str, output: str, references: Sequence[str]) -> str:
    """`output` without its changes of width, unless a reference changes a width too.

    Many corpora leave marks as they were typed, and so can't say whether such a change is right.
    """
    mends_widths = any(with_widths_of(source, reference) != reference for reference in references)
    return output if mends_widths else with_widths_of(source, output)
