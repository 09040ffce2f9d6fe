"""One function for each metric, from text in memory to a `Score`."""

from collections.abc import Iterable, Mapping, Sequence, Sized

from copygec.errors import InputError
from copygec.scoring import spelling
from copygec.scoring.annotation import CANNOT_ANNOTATE, NO_ERROR, corrected_text, source_text
from copygec.scoring.cged import metric as cged
from copygec.scoring.cged.diagnoses import Diagnosis, diagnose
from copygec.scoring.cherrant import metric as chars
from copygec.scoring.counts import Comparison, Counts
from copygec.scoring.limits import sentence_number
from copygec.scoring.m2 import Annotation, Sentence, without_spaces
from copygec.scoring.maxmatch import metric as maxmatch
from copygec.scoring.maxmatch.segmentation import tokenize
from copygec.scoring.score import Score, sign
from copygec.text.widths import as_references_keep_widths

Reference = Sentence | tuple[str, Sequence[str]]
"""A sentence of an M2 file, or a source with its corrections."""


def score_maxmatch(
    hypotheses: Sequence[str],
    references: Sequence[Sentence],
    *,
    raw: bool = False,
    beta: float = 0.5,
    max_unchanged_words: int = 2,
    ignore_whitespace_casing: bool = False,
) -> Score:
    """MaxMatch. The hypotheses are cut into words by spaces, unless they are `raw`."""
    _check_lengths(hypotheses, references)
    tokens = tokenize(hypotheses, references, raw)
    found = maxmatch.compare(tokens, references, beta, max_unchanged_words, ignore_whitespace_casing)
    options = {
        "beta": f"{beta:g}",
        "unchanged": max_unchanged_words,
        "case": "ignored" if ignore_whitespace_casing else "kept",
        "seg": "projection" if raw else "given",
    }
    return _edit_score(found, beta, sign("maxmatch", options, [_content(each) for each in references]))


def score_chars(
    hypotheses: Sequence[str | Sentence],
    references: Sequence[Reference],
    *,
    beta: float = 0.5,
    ignore_width: bool = False,
) -> Score:
    """MuCGEC's character-level score. The edits of M2 sentences are taken as they are.

    There are two exceptions, where M2 is set against text: if it is cut into words or is in Traditional
    script, its corrections are aligned again by character. With `ignore_width`, a change of a mark's width
    is no change in a sentence whose references make none.
    """
    _check_lengths(hypotheses, references)
    if ignore_width:
        hypotheses = _as_references_keep_widths(hypotheses, references)
    as_text = any(isinstance(hypothesis, str) for hypothesis in hypotheses)
    by_word = any(len(word) > 1 for each in references if isinstance(each, Sentence) for word in each.tokens)
    has_text = as_text or not all(isinstance(each, Sentence) for each in references)
    traditional = has_text and chars.is_traditional([_source(each) for each in references])
    gold: list[Sentence] = []
    proposals: list[tuple[str, list[Annotation]]] = []
    for number, (hypothesis, reference) in enumerate(zip(hypotheses, references, strict=True), 1):
        source = _source(reference)
        if isinstance(hypothesis, Sentence) and traditional and _source(hypothesis) == source:
            hypothesis = _texts(hypothesis)[1][0]
        if traditional or (as_text and by_word) or not isinstance(reference, Sentence):
            with sentence_number(number, "the reference's sentence"):
                reference = chars.annotate_as_scored(*_texts(reference), traditional)
        text = ""
        if isinstance(hypothesis, str):
            with sentence_number(number):
                text, hypothesis = hypothesis, chars.annotate_as_scored(source, [hypothesis], traditional)
        elif hypothesis.tokens != reference.tokens:
            raise InputError(f"sentence {number} has another source than its reference")
        gold.append(reference)
        proposals.append((text, next(iter(hypothesis.annotators.values()))))
    options = {"beta": f"{beta:g}", "seg": "given" if by_word and not as_text else "char"}
    if traditional:
        options["sources"] = "simplified"
    if ignore_width:
        options["width"] = "ignored"
    signature = sign("chars", options, [_content(each) for each in gold])
    return _edit_score(chars.compare(proposals, gold, beta), beta, signature)


def score_sentences(
    hypotheses: Sequence[str],
    references: Sequence[Reference],
    *,
    by_character: bool = False,
    ignore_width: bool = False,
) -> Score:
    """Sentence-level detection and correction. Whitespace is ignored.

    `by_character` adds the levels `char_detection` and `char_correction`. `ignore_width` is as in
    `score_chars`.
    """
    _check_lengths(hypotheses, references)
    if ignore_width:
        hypotheses = _as_references_keep_widths(hypotheses, references)
    sentences, content = [], []
    levels: dict[str, list[Counts]] = {level: [] for level in spelling.LEVELS[: 4 if by_character else 2]}
    for number, (hypothesis, reference) in enumerate(zip(hypotheses, references, strict=True), 1):
        source, targets = _texts(reference)
        source, hypothesis, *targets = map(without_spaces, (source, hypothesis, *targets))
        targets = [source if text == NO_ERROR else text for text in targets if text != CANNOT_ANNOTATE]
        content.append((source, targets))
        if targets:
            with sentence_number(number):
                comparison, counts = spelling.judge(str(number), source, hypothesis, targets)
            sentences.append(comparison)
            for level, listed in levels.items():
                listed.append(counts[level])
    flags = [counts.proposed for counts in levels["detection"] if not counts.gold]
    by_sentence = {level: tuple(counts) for level, counts in levels.items()}
    signature = sign("sentences", {"seg": "char"} | ({"width": "ignored"} if ignore_width else {}), content)
    return Score(signature, 1.0, tuple(sentences), by_sentence, "correction", (sum(flags), len(flags)))


def score_cged(
    hypotheses: Mapping[str, Sequence[Diagnosis] | str],
    truth: Mapping[str, Sequence[Diagnosis]],
    sources: Mapping[str, str] | None = None,
) -> Score:
    """CGED's levels, by unit id. A hypothesis is diagnoses, or a corrected sentence that is in `sources`."""
    if 2 * sum(name in truth for name in hypotheses) <= len(hypotheses):
        raise InputError("most of the ids aren't in the truth; is it another year's?")
    sources = sources or {}
    texts = {name: text for name, text in hypotheses.items() if isinstance(text, str)}
    if unknown := texts.keys() - sources.keys():
        raise InputError(f"unit {min(unknown)} is a corrected sentence, but has no source")
    found = {}
    for name, unit in hypotheses.items():
        with sentence_number(name, "unit"):
            found[name] = diagnose(sources[name], unit) if isinstance(unit, str) else unit
    pairs = {name: (found.get(name, ()), truth.get(name, ())) for name in {**truth, **found}}
    answered = any(diagnosis.answers for unit in truth.values() for diagnosis in unit)
    levels = {
        level: tuple(cged.count(level, *pair) for pair in pairs.values())
        for level in cged.LEVELS
        if answered or level != "correction"
    }
    sentences = tuple(
        cged.compare(name, *pair, sources.get(name, ""), texts.get(name, "")) for name, pair in pairs.items()
    )
    flags = [name not in found or bool(found[name]) for name, unit in truth.items() if not unit]
    options = {"seg": "char", "diagnoses": "derived" if texts else "given"}
    signature = sign("cged", options, sorted((name, sorted(set(unit))) for name, unit in truth.items()))
    return Score(signature, 1.0, sentences, levels, "position", (sum(flags), len(flags)))


def _check_lengths(hypotheses: Sized, references: Sized) -> None:
    if isinstance(hypotheses, str):
        raise TypeError("the hypotheses must be a sequence of sentences, not one string")
    if len(hypotheses) != len(references):
        raise InputError(f"there are {len(hypotheses)} hypotheses, but {len(references)} references")


def _as_references_keep_widths(
    hypotheses: Sequence[str | Sentence], references: Sequence[Reference]
) -> list[str]:
    outputs = (each if isinstance(each, str) else _texts(each)[1][0] for each in hypotheses)
    return [
        as_references_keep_widths(source, output, targets)
        for output, (source, targets) in zip(outputs, map(_texts, references), strict=True)
    ]


def _source(reference: Reference) -> str:
    return "".join(reference.tokens) if isinstance(reference, Sentence) else without_spaces(reference[0])


def _texts(reference: Reference) -> tuple[str, Sequence[str]]:
    if isinstance(reference, Sentence):
        return source_text(reference), [corrected_text(reference, who) for who in reference.annotators]
    if isinstance(reference[1], str):
        raise TypeError("a reference is a source and a sequence of corrections, not one string")
    return reference


def _content(sentence: Sentence) -> object:
    edits = [[edit[:4] for edit in edits] for edits in sentence.annotators.values()]
    return sentence.tokens, edits, sorted(sentence.declined)


def _edit_score(comparisons: Iterable[Comparison], beta: float, signature: str) -> Score:
    sentences = tuple(comparisons)
    return Score(signature, beta, sentences, {"edits": tuple(each.counts for each in sentences)}, "edits")
