"""From parallel text to M2 sentences, and back, with nothing lost.

M2 can't hold whitespace, so its places go in the comment field, which other tools ignore:
`target=6:20` says that U+0020 comes after six characters of the target.
"""

import re
from collections.abc import Sequence
from typing import Literal

from copygec.scoring.cherrant.merging import character_edits
from copygec.scoring.limits import check_length
from copygec.scoring.m2 import Annotation, Sentence, without_spaces
from copygec.text.alignment import align
from copygec.text.edits import Edit, classify

Unit = Literal["char", "word", "token"]

# What MuCGEC's annotators write in place of a correction.
NO_ERROR = "没有错误"
CANNOT_ANNOTATE = "无法标注"

_SPACE = r"[0-9]{1,9}:[0-9a-f]{1,4}"
_SPACES = re.compile(rf"\b(source|target)=({_SPACE}(?:,{_SPACE})*)")


def annotate(source: str, targets: Sequence[str], unit: Unit = "char") -> Sentence:
    """A sentence with an annotator for each target. The unit `token` is for text already cut by spaces."""
    tokens = _tokens(source, unit)
    annotators, comments = {}, []
    for annotator, target in enumerate(targets):
        if target.strip() in (NO_ERROR, CANNOT_ANNOTATE):
            target = source
        annotators[annotator] = _annotations(tokens, _tokens(target, unit), unit)
        if unit != "token" and (comment := (_spaces("source", source) + _spaces("target", target)).strip()):
            comments.append((annotator, comment))
    return Sentence(tokens, annotators or {0: []}, 0, declining(targets), tuple(comments))


def without_blank_targets(sentence: Sentence, targets: Sequence[str]) -> Sentence:
    """Leave out the annotators who gave no correction. If none gave one, the sentence is not annotated."""
    annotators = {who: edits for who, edits in sentence.annotators.items() if targets[who].strip()}
    if annotators:
        return sentence._replace(annotators=annotators)
    declined = frozenset([0] if sentence.tokens else [])
    return sentence._replace(annotators={0: []}, declined=declined)


def declining(targets: Sequence[str]) -> frozenset[int]:
    return frozenset(index for index, target in enumerate(targets) if target.strip() == CANNOT_ANNOTATE)


def character_annotation(edit: Edit, alternative: bool = False) -> Annotation:
    return Annotation(edit.start, edit.end, edit.type, (tuple(edit.replacement),), alternative)


def _tokens(text: str, unit: Unit) -> tuple[str, ...]:
    if unit == "word":
        from copygec.text.words import cut  # It loads jieba.

        text = " ".join(cut(text))
    return tuple(without_spaces(text) if unit == "char" else text.split())


def _annotations(source: tuple[str, ...], target: tuple[str, ...], unit: Unit) -> list[Annotation]:
    if unit == "char":
        return [character_annotation(edit) for edit in character_edits("".join(source), "".join(target))[0]]
    check_length(max(len(source), len(target)), "words")
    # The aligner takes strings, so each word stands in as one character.
    words = sorted({*source, *target})
    letters = {word: chr(index) for index, word in enumerate(words)}
    edits = align("".join(map(letters.__getitem__, source)), "".join(map(letters.__getitem__, target)))
    found = []
    for edit in edits:
        correction = tuple(words[ord(letter)] for letter in edit.replacement)
        kind = classify("".join(source[edit.start : edit.end]), "".join(correction))
        found.append(Annotation(edit.start, edit.end, kind, (correction,)))
    return found


def _spaces(side: str, text: str) -> str:
    places = [(index, character) for index, character in enumerate(text) if character.isspace()]
    listed = ",".join(f"{index - before}:{ord(space):x}" for before, (index, space) in enumerate(places))
    return f" {side}={listed}" if listed else ""


def _with_spaces(tokens: Sequence[str], side: str, sentence: Sentence, annotator: int | None) -> str:
    characters = list("".join(tokens))
    for who, comment in sentence.comments:
        if annotator in (who, None) and (listed := dict(_SPACES.findall(comment)).get(side)):
            for place in reversed(listed.split(",")):
                index, code = place.split(":")
                if not (space := chr(int(code, 16))).isspace():
                    raise ValueError(
                        f"the comment puts U+{code.upper()} in the {side}, but that isn't a space"
                    )
                characters.insert(int(index), space)
            break
    return "".join(characters)


def source_text(sentence: Sentence, *, tokens: bool = False) -> str:
    """The source as it was written, or its tokens with spaces between them."""
    return " ".join(sentence.tokens) if tokens else _with_spaces(sentence.tokens, "source", sentence, None)


def corrected_text(sentence: Sentence, annotator: int = 0, *, tokens: bool = False) -> str:
    """The source with one annotator's edits, and the first of any choice. Overlaps raise `ValueError`."""
    if annotator not in sentence.annotators:
        return source_text(sentence, tokens=tokens)
    if annotator in sentence.declined:
        return CANNOT_ANNOTATE
    edits = [edit for edit in sentence.annotators[annotator] if not edit.alternative]
    result: list[str] = []
    done = 0
    last = None
    for start, end, _, corrections, _ in sorted(edits, key=lambda edit: edit[:2]):
        if start < end and (start, end, corrections) == last:  # NLPCC2018's gold lists one edit twice.
            continue
        if start < done:
            raise ValueError(f"annotator {annotator}'s edit {start} {end} overlaps another of theirs")
        result += *sentence.tokens[done:start], *corrections[0]
        done, last = end, (start, end, corrections)
    result += sentence.tokens[done:]
    return " ".join(result) if tokens else _with_spaces(result, "target", sentence, annotator)
