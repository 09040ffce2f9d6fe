"""A system's output as one sentence a line. A file of another kind would get a false low score."""

import json
import re
from collections.abc import Callable, Sequence

from rapidfuzz.distance import Indel, LCSseq

from copygec.errors import InputError
from copygec.scoring.counts import Comparison
from copygec.scoring.inputs import TextFile, one_line_each
from copygec.scoring.m2 import without_spaces
from copygec.text.table import split_cells

_LEAST_ALIKE = 0.5
_LEAST_KEPT = 0.7  # Real systems and annotators keep over 0.9.
_FEWEST_TO_JUDGE = 3
_NUMBERED = re.compile(r'"?[0-9]+"?\s?[,;:.)|、]')


def plain_output(
    output: TextFile, sources: Sequence[str], reference_path: str, *, segmented: bool = False
) -> list[str]:
    """A line for each source. The words of a `segmented` line may have tabs between them."""
    path, lines = output
    check_not_json(output)

    def is_table_row(line: str) -> bool:
        return "\t" in line.strip() and (" " in line.strip() or not segmented)

    if not any("\t" in source for source in sources) and (number := _first_of_most(lines, is_table_row)):
        raise InputError(
            "has columns split by tabs; give only the corrected sentences, as `cut` does", path, number
        )
    lines = one_line_each(lines, len(sources), path, reference_path)
    if all(line.startswith('"') for line in lines if line) and not all(s.startswith('"') for s in sources):
        lines = [line if "\t" in line else split_cells(line)[0] for line in lines]
    pairs = list(zip(map(without_spaces, lines), map(without_spaces, sources), strict=True))
    if 2 * sum(_has_another_column(*pair) for pair in pairs) > max(len(pairs), 2):
        raise InputError("most lines begin with a number or their source; give only the corrections", path)
    return lines


def check_not_json(output: TextFile) -> None:
    is_one_value = output.lines and output.lines[0].strip() in ("[", "{") and _is_json("".join(output.lines))
    if number := 1 if is_one_value else _first_of_most(output.lines, _is_json):
        cause = "is JSON, not one sentence a line; take out the text, as `jq -r .target` does"
        raise InputError(cause, output.path, number)


def unlike_sources(sentences: Sequence[Comparison]) -> str | None:
    """`keeps_little`, for scored sentences. Output that was given as edits has no text to judge."""
    known = [each for each in sentences if each.hypothesis or _is_emptied(each)]
    return keeps_little([each.source for each in known], [each.hypothesis for each in known])


def keeps_little(sources: Sequence[str], outputs: Sequence[str]) -> str | None:
    """A warning, if the score of these outputs would mislead: the metrics credit every lucky deletion."""
    pairs = list(zip(map(without_spaces, sources), map(without_spaces, outputs), strict=True))
    kept, total = sum(LCSseq.similarity(*pair) for pair in pairs), sum(len(source) for source, _ in pairs)
    unlike = sum(Indel.normalized_similarity(*pair) < _LEAST_ALIKE for pair in pairs)
    if len(pairs) < _FEWEST_TO_JUDGE or (kept >= _LEAST_KEPT * total and 2 * unlike <= len(pairs)):
        return None
    counted = f"{unlike} of {len(pairs)} lines are unlike their sources"
    if kept >= _LEAST_KEPT * total:
        return f"{counted}; do they hold more than the corrections?"
    return (
        f"the output keeps little of its source, {kept / total:.0%} of the characters, and {counted}. "
        "Deletions are credited by chance, so the score means little; are the lines whole and in order?"
    )


def _is_emptied(sentence: Comparison) -> bool:
    removed = "".join(edit.original for edit in sentence.proposed if not edit.replacement)
    return bool(removed) and without_spaces(removed) == without_spaces(sentence.source)


def _first_of_most(lines: Sequence[str], test: Callable[[str], bool]) -> int | None:
    """The number of the first line that passes the test, if most of those with any text do."""
    numbers = [number for number, line in enumerate(lines, 1) if test(line)]
    return numbers[0] if 2 * len(numbers) > sum(bool(line.strip()) for line in lines) else None


def _is_json(text: str) -> bool:
    try:
        return text.lstrip().startswith(("{", "[")) and json.loads(text) is not None
    except (ValueError, RecursionError):
        return False


def _has_another_column(line: str, source: str) -> bool:
    rest = line.removeprefix(source)
    repeats_source = rest != line and rest.startswith((",", ";", "|")) and 2 * len(rest) > len(source)
    return repeats_source or bool(_NUMBERED.match(line) and not _NUMBERED.match(source))
