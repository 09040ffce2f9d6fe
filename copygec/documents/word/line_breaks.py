"""Shift+Enter. A sentence reads on through such a break, as it does in wrapped text."""

import re

from copygec.documents.prose import Prose, ProseBuilder
from copygec.text.edits import Edit

BREAK = "\v"
# An empty line, an indent or the end of a sentence shows that the writer has started afresh.
_IN_SENTENCE = re.compile(rf"(?<=[^\s。｡！？!?：:]){BREAK}(?=\S)")
_LINE = re.compile(f"[^{BREAK}]+")


def prose_of(paragraph: str) -> Prose:
    builder = ProseBuilder(paragraph)
    done = 0
    for line in _LINE.finditer(paragraph):
        if _IN_SENTENCE.match(paragraph, done):
            builder.wrap()
        else:
            builder.show(paragraph[done : line.start()])
        builder.text(*line.span())
        done = line.end()
    builder.show(paragraph[done:])
    return builder.finish()


def joins_lines(paragraph: str, part: Edit) -> bool:
    """Whether an edit would only make one sentence of two lines, such as a poem's, or a title and its text.

    That is a mark added at the break, or words dropped there because the other line has them too.
    """
    if BREAK not in paragraph[max(0, part.start - 1) : part.end + 1]:
        return False
    return (part.type == "M" and not part.replacement.isalnum()) or (
        part.type == "R" and len(part.original) > 1
    )
