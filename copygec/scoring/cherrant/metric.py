"""The character-level score of MuCGEC, after its scorer ChERRANT."""

from collections.abc import Iterable, Iterator, Sequence

from copygec.scoring.annotation import CANNOT_ANNOTATE, NO_ERROR, character_annotation, declining
from copygec.scoring.cherrant.merging import character_edits
from copygec.scoring.counts import Comparison, Counts, check_beta
from copygec.scoring.m2 import Annotation, Sentence, without_spaces
from copygec.text.script import convert, traditional_lead

# Simplified test sets have a few Traditional sentences, about one in a thousand of YACLC's.
_MOST_TRADITIONAL = 0.02


def _simplified(text: str) -> str:
    # Not `script.to_simplified`: that also maps Taiwan's variants, and would turn 显著 into an edit.
    return convert(text, "t2s")


def is_traditional(sources: Sequence[str]) -> bool:
    """Whether so many sources are Traditional that converting only their targets would decide the score."""
    traditional = sum(_simplified(source) != source and traditional_lead(source) > 0 for source in sources)
    return traditional > _MOST_TRADITIONAL * len(sources)


def annotate_as_scored(source: str, targets: Sequence[str], traditional: bool = False) -> Sentence:
    """The edits that the metric counts: towards Simplified targets, from every cheapest alignment.

    ChERRANT never converts a source, so an untouched Traditional one would pass for a correction.
    """
    source = _simplified(without_spaces(source)) if traditional else without_spaces(source)
    targets = [_simplified(without_spaces(target)) for target in targets]
    annotators = {}
    for annotator, target in enumerate(targets):
        unchanged = target in (source, NO_ERROR, CANNOT_ANNOTATE)
        ways = [] if unchanged else character_edits(source, target)
        annotators[annotator] = [
            character_annotation(edit, way > 0) for way, edits in enumerate(ways) for edit in edits
        ]
    return Sentence(tuple(source), annotators or {0: []}, declined=declining(targets))


def compare(
    hypotheses: Iterable[tuple[str, Sequence[Annotation]]], references: Iterable[Sentence], beta: float = 0.5
) -> Iterator[Comparison]:
    """Set each hypothesis, as its text and edits, against the reference that does most for the running F."""
    check_beta(beta)
    running = Counts()
    for number, ((text, edits), sentence) in enumerate(zip(hypotheses, references, strict=True), 1):
        candidates = []
        for annotator, listed in sentence.annotators.items():
            if annotator in sentence.declined:
                continue
            # UNK is ERRANT's mark for "no correction given".
            gold = [edit for edit in listed if edit.label != "UNK"]
            matched = [(wanted, found) for wanted in gold if (found := _first_match(wanted, edits))]
            missed = [wanted for wanted in gold if not _first_match(wanted, edits)]
            spurious = [edit for edit in edits if not _first_match(edit, gold)]
            counts = running.plus(Counts(len(matched), len(matched) + len(spurious), len(gold)))
            # ChERRANT, like ERRANT, compares F after rounding it.
            rank = round(counts.f(beta), 4), counts.correct, -counts.proposed, -counts.gold, -annotator
            candidates.append((rank, counts, annotator, matched, missed, spurious))
        if candidates:
            _, running, annotator, matched, missed, spurious = max(candidates)
            source = sentence.tokens
            right = tuple(wanted.as_edit(source, found.corrections[0], "") for wanted, found in matched)
            left, wrong = (
                tuple(edit.as_edit(source, gap="") for edit in group) for group in (missed, spurious)
            )
            yield Comparison(str(number), "".join(source), text, annotator, right + wrong, right, left, wrong)


def _first_match(edit: Annotation, others: Sequence[Annotation]) -> Annotation | None:
    for other in others:
        if other[:2] == edit[:2] and not set(other.corrections).isdisjoint(edit.corrections):
            return other
    return None
