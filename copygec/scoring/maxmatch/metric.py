"""MaxMatch (Dahlmeier and Ng 2012): of all the ways to read a hypothesis as edits, count the kindest."""

from collections.abc import Iterable, Iterator, Sequence

from copygec.errors import InputError
from copygec.scoring.counts import Comparison, Counts, check_beta
from copygec.scoring.limits import sentence_number
from copygec.scoring.m2 import Annotation, Sentence, token_edit
from copygec.scoring.maxmatch.arcs import Sighting
from copygec.scoring.maxmatch.lattice import Piece, columns, pieces
from copygec.scoring.maxmatch.search import changing_arcs
from copygec.text.edits import Edit

Tokens = tuple[str, ...]
Edits = tuple[Edit, ...]
Proposal = tuple[int, int, Tokens]


def compare(
    hypotheses: Iterable[Sequence[str]],
    references: Iterable[Sentence],
    beta: float = 0.5,
    max_unchanged: int = 2,
    ignore_whitespace_casing: bool = False,
) -> Iterator[Comparison]:
    """Set each tokenised hypothesis against the annotator who does most for the running score."""
    check_beta(beta)
    if max_unchanged < 0:
        raise InputError(f"max_unchanged_words can't be negative, as {max_unchanged} is")
    running = Counts()
    for number, (tokens, sentence) in enumerate(zip(hypotheses, references, strict=True), 1):
        source, hypothesis = sentence.tokens, tuple(tokens)
        with sentence_number(number):
            parts = [] if source == hypothesis else list(pieces(source, hypothesis, max_unchanged))
        candidates = []
        for annotator, gold in sentence.annotators.items():
            proposals = [found for part in parts for found in propose(part, hypothesis, gold, max_unchanged)]
            if ignore_whitespace_casing:
                proposals = [p for p in proposals if _letters(source[p[0] : p[1]]) != _letters(p[2])]
            matches = _match(proposals, gold)
            counts = running.plus(Counts(len(matches), len(proposals), len(gold)))
            rank = counts.f(beta), counts.correct, -(counts.proposed + beta * beta * counts.gold), -annotator
            candidates.append((rank, counts, annotator, proposals, matches))
        _, running, annotator, proposals, matches = max(candidates)
        edits = _edits(source, sentence.annotators[annotator], proposals, matches)
        yield Comparison(str(number), " ".join(source), " ".join(hypothesis), annotator, *edits)


def _letters(tokens: Tokens) -> str:
    return "".join(tokens).lower()


def propose(piece: Piece, hypothesis: Tokens, gold: list[Annotation], max_unchanged: int) -> list[Proposal]:
    top, left, rows = piece
    window = hypothesis[left : left + columns(rows) - 1]
    sightings = []
    for start, end, _, corrections, _ in gold:
        if top <= start and end < top + len(rows):
            spans = tuple(
                (j, j + len(correction))
                for correction in corrections
                for j in range(len(window) - len(correction) + 1)
                if window[j : j + len(correction)] == correction
            )
            if spans:
                sightings.append(Sighting(start - top, end - top, spans))
    arcs = changing_arcs(rows, tuple(sightings), max_unchanged)
    return [(top + start, top + end, window[first:last]) for start, end, first, last in arcs]


def _match(proposals: list[Proposal], gold: list[Annotation]) -> dict[int, int]:
    """For each matched gold edit, its proposal. As officially, one proposal matches all copies of an edit."""
    matches = {}
    after = 0
    for proposal, (start, end, correction) in enumerate(proposals):
        for index in range(after, len(gold)):
            edit = gold[index]
            if edit.start == start and edit.end == end and correction in edit.corrections:
                matches[index] = proposal
                after = index + 1
    return matches


def _edits(
    source: Tokens, gold: list[Annotation], proposals: list[Proposal], matches: dict[int, int]
) -> tuple[Edits, Edits, Edits, Edits]:
    """The proposed, matched, missed and spurious edits."""
    matched = [gold[index].as_edit(source, proposals[proposal][2]) for index, proposal in matches.items()]
    missed = [edit.as_edit(source) for index, edit in enumerate(gold) if index not in matches]
    right = dict(zip(matches.values(), matched, strict=True))
    proposed = [right.get(index) or _trimmed(source, *proposal) for index, proposal in enumerate(proposals)]
    spurious = [edit for index, edit in enumerate(proposed) if index not in right]
    return tuple(proposed), tuple(matched), tuple(missed), tuple(spurious)


def _trimmed(source: Tokens, start: int, end: int, correction: Tokens) -> Edit:
    """Arcs take in the kept tokens beside them, which would make every edit look like a selection."""
    while start < end and correction and source[start] == correction[0]:
        start, correction = start + 1, correction[1:]
    while start < end and correction and source[end - 1] == correction[-1]:
        end, correction = end - 1, correction[:-1]
    return token_edit(source, start, end, correction)
