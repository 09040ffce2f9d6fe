"""What the metrics that work by character accept as a system's output and as a reference."""

from collections.abc import Sequence

from copygec.errors import InputError
from copygec.scoring.annotation import CANNOT_ANNOTATE, NO_ERROR, corrected_text
from copygec.scoring.inputs import TextFile, blame, unequal
from copygec.scoring.m2 import Sentence, looks_like_m2, parse_m2, without_spaces
from copygec.scoring.metrics import Reference
from copygec.scoring.outputs import check_not_json, plain_output
from copygec.text.table import begins_with_id, split_rows


def text_inputs(
    hypothesis: TextFile, reference: TextFile, *, need_text: bool
) -> tuple[Sequence[str] | Sequence[Sentence], Sequence[Reference]]:
    """The files of the metrics that work by character. `need_text` rules out a hypothesis in M2."""
    (hypothesis_path, lines), (reference_path, reference_lines) = hypothesis, reference
    is_m2 = looks_like_m2(lines)
    references: Sequence[Reference]
    if looks_like_m2(reference_lines):
        references = sentences = parse_m2(reference_lines, reference_path)
        sources = ["".join(sentence.tokens) for sentence in sentences]
        if need_text or (not is_m2 and any(len(word) > 1 for each in sentences for word in each.tokens)):
            _check_applicable(sentences, reference_path)
    else:
        if any(reference_lines) and not any("\t" in line for line in reference_lines):
            hint = "; are the arguments swapped?" if is_m2 or any("\t" in line for line in lines) else ""
            raise InputError(
                f"a reference is M2, or has fields split by tabs, but this has none{hint}", reference_path
            )
        records = reference.pairs()
        for record in records:
            if record.references == ("",):
                cause = f"has no correction; give one, or write {NO_ERROR} or {CANNOT_ANNOTATE}"
                raise InputError(cause, reference_path, record.line)
        references = [(record.source, record.references) for record in records]
        sources = [record.source for record in records]

    if is_m2:
        if need_text:
            raise InputError("is M2, not text; `copygec m2 apply` gives its text", hypothesis_path)
        outputs = parse_m2(lines, hypothesis_path)
        found = [(each.line, "".join(each.tokens), len(each.annotators)) for each in outputs]
        _check_outputs(found, sources, hypothesis_path, reference_path)
        return outputs, references
    check_not_json(hypothesis)
    if _is_table(lines, sources[0]):
        records = hypothesis.pairs()
        found = [(record.line, without_spaces(record.source), len(record.references)) for record in records]
        _check_outputs(found, sources, hypothesis_path, reference_path)
        return [record.references[0] for record in records], references
    return plain_output(hypothesis, sources, reference_path), references


def _is_table(lines: Sequence[str], first_source: str) -> bool:
    """A sentence can hold a tab of its own, so a table is known by its ids or by a column of sources."""
    rows = (cells for _, cells in split_rows(lines) if len(cells) > 1)
    source = without_spaces(first_source)
    return any(begins_with_id(cells) or source == without_spaces(cells[0]) for cells in rows)


def _check_applicable(sentences: Sequence[Sentence], path: str) -> None:
    for sentence in sentences:
        with blame(path, sentence.line):
            for annotator in sentence.annotators:
                corrected_text(sentence, annotator)


def _check_outputs(
    outputs: Sequence[tuple[int, str, int]], sources: Sequence[str], path: str, reference_path: str
) -> None:
    """Each output is a line number, a source, and its number of corrections."""
    if len(outputs) != len(sources):
        raise unequal(len(outputs), "sentence", len(sources), path, reference_path)
    for number, ((line, source, corrections), expected) in enumerate(zip(outputs, sources, strict=True), 1):
        if corrections > 1:
            cause = f"has {corrections} corrections, but a system gives one; are the arguments swapped?"
            raise InputError(cause, path, line)
        if source != without_spaces(expected):
            raise InputError(
                f"the source differs from that of sentence {number} in {reference_path}", path, line
            )
