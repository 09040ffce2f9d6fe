"""What the metrics that work by character accept as a system's output and as a reference."""

from collections.abc import Sequence

from copygec.errors import InputError
from copygec.scoring.annotation import corrected_text
from copygec.scoring.inputs import TextFile, blame, one_line_each, unequal
from copygec.scoring.m2 import Sentence, looks_like_m2, parse_m2
from copygec.scoring.metrics import Reference
from copygec.scoring.parallel import begins_with_id, parse_records, without_spaces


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
        records = parse_records(reference_lines, reference_path)
        references = [(record.source, record.targets) for record in records]
        sources = [without_spaces(record.source) for record in records]

    if is_m2:
        if need_text:
            raise InputError("is M2, not text; `copygec m2 apply` gives its text", hypothesis_path)
        outputs = parse_m2(lines, hypothesis_path)
        found = [(each.line, "".join(each.tokens), len(each.annotators)) for each in outputs]
        _check_outputs(found, sources, hypothesis_path, reference_path)
        return outputs, references
    repeats_source = (
        without_spaces(line.partition("\t")[0]) in sources[:1] for line in lines if "\t" in line
    )
    if any(map(begins_with_id, lines)) or any(repeats_source):
        records = parse_records(lines, hypothesis_path)
        found = [(record.line, without_spaces(record.source), len(record.targets)) for record in records]
        _check_outputs(found, sources, hypothesis_path, reference_path)
        return [record.targets[0] for record in records], references
    return one_line_each(lines, len(sources), hypothesis_path, reference_path), references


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
        if source != expected:
            raise InputError(
                f"the source differs from that of sentence {number} in {reference_path}", path, line
            )
