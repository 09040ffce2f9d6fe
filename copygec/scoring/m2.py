"""Reading and writing M2, the format that lists each annotator's edits under a tokenised sentence."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from copygec.errors import InputError
from copygec.text.edits import Edit, EditType, classify
from copygec.text.files import read_lines

NONE = "-NONE-"
ALTERNATIVE = "alternative"
TYPES: tuple[EditType, ...] = ("R", "M", "S", "W")

_ANNOTATION = re.compile(r"A\s+(-?[0-9]{1,9})\s+(-?[0-9]{1,9})\s*")
_ANNOTATOR = re.compile(r"\s*[0-9]{1,9}\s*")
_CHERRANT_TARGET = re.compile(r"T[0-9]+(?:-A([0-9]+))?(\s|$)")


class Annotation(NamedTuple):
    """Any of `corrections`, each a run of tokens, may replace the source tokens from `start` to `end`."""

    start: int
    end: int
    label: str
    corrections: tuple[tuple[str, ...], ...]
    alternative: bool = False
    """ChERRANT lists every equally cheap alignment of a target. This edit is from one after the first."""

    def as_edit(self, source: Sequence[str], correction: Sequence[str] | None = None, gap: str = " ") -> Edit:
        """Typed as the annotator typed it, or by its shape if the corpus has other types than ours."""
        replacement = self.corrections[0] if correction is None else correction
        kind = cast(EditType, self.label) if self.label in TYPES else None
        return token_edit(source, self.start, self.end, replacement, kind, gap)


class Sentence(NamedTuple):
    """A source, and each annotator's edits in file order, by ascending annotator id."""

    tokens: tuple[str, ...]
    annotators: dict[int, list[Annotation]]
    line: int = 0
    declined: frozenset[int] = frozenset()
    """The annotators who marked the sentence as beyond correction, with ChERRANT's type NA."""
    comments: tuple[tuple[int, str], ...] = ()
    """Each comment field that says something, with its annotator."""


def token_edit(
    source: Sequence[str],
    start: int,
    end: int,
    replacement: Sequence[str],
    kind: EditType | None = None,
    gap: str = " ",
) -> Edit:
    original = source[start:end]
    kind = kind or classify("".join(original), "".join(replacement))
    return Edit(start, end, gap.join(original), gap.join(replacement), kind)


def without_spaces(text: str) -> str:
    """M2 has no token for whitespace, so the metrics that work by character ignore it."""
    return "".join(text.split())


def looks_like_m2(lines: Iterable[str]) -> bool:
    """Whether a file opens with an S line, and goes on as only M2 would."""
    lines = [line.strip() for line in lines]
    filled = [line for line in lines if line]
    if not filled or filled[0].split()[0] != "S":
        return False
    annotated = any(line.startswith("A") and "|||" in line for line in filled)
    return annotated or all(line.split()[0] == "S" and "\t" not in line for line in filled)


def read_m2(path: str | Path, encoding: str | None = None) -> list[Sentence]:
    """The sentences of an M2 file, ChERRANT's kind included. A fault raises `InputError`."""
    return parse_m2(read_lines(path, encoding), path)


def parse_m2(lines: Iterable[str], path: str | Path) -> list[Sentence]:
    sentences: list[Sentence] = []
    inside = alternative = False
    for number, text in enumerate(lines, 1):
        line = text.strip().removeprefix("\ufeff")  # Joining files leaves byte-order marks inside.
        if not line:
            inside = False
        elif line[0] == "S" and not line[1:2].strip():
            sentences.append(Sentence(tuple(line[1:].split()), {}, number))
            inside, alternative = True, False
        elif line[0] == "A" and not line[1:2].strip():
            if not inside:
                raise InputError("this A line has no S line directly above its block", path, number)
            try:
                sentences[-1] = _annotate(sentences[-1], line, alternative)
            except ValueError as error:
                raise InputError(str(error), path, number) from None
        elif inside and (target := _CHERRANT_TARGET.match(line)):
            alternative = target[1] not in (None, "0")
        else:
            raise InputError(f"a line of M2 begins with 'S ' or 'A ', not {line[:12]!r}", path, number)
    if not sentences:
        raise InputError("holds no sentences", path)
    for sentence in sentences:
        by_id = sorted(sentence.annotators.items()) or [(0, [])]
        sentence.annotators.clear()
        sentence.annotators.update(by_id)
    return sentences


def _annotate(sentence: Sentence, line: str, alternative: bool) -> Sentence:
    fields = line.split("|||")
    if len(fields) != 6:
        hint = "; a correction can't hold '|||'" if len(fields) > 6 else ""
        raise ValueError(f"an A line has 6 fields split by '|||', not {len(fields)}{hint}")
    span, label, corrections, required, comment, who = fields
    offsets = _ANNOTATION.fullmatch(span)
    if not offsets:
        raise ValueError(f"expected two token offsets after 'A', not {span[1:20].strip()!r}")
    if not _ANNOTATOR.fullmatch(who):
        raise ValueError(f"the annotator id must be a whole number, not {who[:20]!r}")
    if required.startswith("|"):
        raise ValueError("a correction that ends in '|' runs into the '|||' after it; put a space between")
    start, end, annotator, label = int(offsets[1]), int(offsets[2]), int(who), label.strip()
    edits = sentence.annotators.setdefault(annotator, [])
    if comment != NONE:
        sentence = sentence._replace(comments=(*sentence.comments, (annotator, comment.strip())))
    if label == "NA" and start < 0:
        return sentence._replace(declined=sentence.declined | {annotator})
    # The official scorer drops such edits, and published scores rest on that.
    if label == "noop" or not (0 <= start <= len(sentence.tokens) and 0 <= end <= len(sentence.tokens)):
        return sentence
    if start > end:
        raise ValueError(f"the edit ends at {end}, before it starts at {start}")
    options = [() if text.strip() == NONE else tuple(text.split()) for text in corrections.split("||")]
    edits.append(Annotation(start, end, label, tuple(options), alternative or comment == ALTERNATIVE))
    return sentence


def format_m2(sentence: Sentence) -> str:
    """One block of an M2 file, with its blank line. What M2 would misread raises `ValueError`."""
    lines = [f"S {' '.join(sentence.tokens)}"]
    for annotator, edits in sentence.annotators.items():
        said = (text for who, text in sentence.comments if who == annotator and text != ALTERNATIVE)
        comment = next(said, NONE)
        nothing = Annotation(-1, -1, "NA" if annotator in sentence.declined else "noop", ((),))
        for start, end, label, corrections, alternative in edits or [nothing]:
            text = "||".join(map(_correction, corrections))
            comment = ALTERNATIVE if alternative else comment
            lines.append(f"A {start} {end}|||{label}|||{text}|||REQUIRED|||{comment}|||{annotator}")
            comment = NONE
    return "\n".join(lines) + "\n\n"


def _correction(tokens: Sequence[str]) -> str:
    text = " ".join(tokens)
    if text == NONE or "||" in text:
        mark = NONE if text == NONE else "|||" if "|||" in text else "||"
        raise ValueError(f"M2 can't hold the token {mark!r} in a correction; cut by char or word to keep it")
    # A bar at either end would run into the separator beside it.
    return " " * text.startswith("|") + (text or NONE) + " " * text.endswith("|")
