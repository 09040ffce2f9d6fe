"""A corpus of question, tab, logical form."""

import logging
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from copygec.research.recurrent.parsing.arguments import Lexicon
from copygec.research.recurrent.parsing.forms import depth, tokenize
from copygec.research.recurrent.parsing.questions import words
from copygec.text.files import read_lines
from copygec.text.table import split_cells

logger = logging.getLogger(__name__)


class Example(NamedTuple):
    question: list[str]
    form: list[str]


def read_examples(path: Path, deepest: int, longest: int, lexicon: Lexicon | None = None) -> list[Example]:
    """With a lexicon, each argument becomes a marker, in the question and in the form."""
    examples = []
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            example = _example(line, deepest, longest)
        except InputError as error:
            raise InputError(str(error), path, number) from None
        if lexicon:
            question, constants = lexicon.identify(example.question)
            markers = {constant: marker for marker, constant in constants.items()}
            if absent := markers.keys() - set(example.form):
                logger.warning("%s:%d: the lexicon gives %s, which the form lacks", path, number, min(absent))
            example = Example(question, [markers.get(token, token) for token in example.form])
        examples.append(example)
    if not examples:
        raise InputError("holds no examples", path)
    return examples


def _example(line: str, deepest: int, longest: int) -> Example:
    question, *forms = split_cells(line.strip())
    example = Example(words(question), tokenize("".join(forms)))
    if len(forms) != 1 or not all(example):
        raise InputError("expected a question, a tab and a logical form")
    if (found := depth(example.form)) > deepest:
        raise InputError(f"the form is {found} brackets deep; raise --max-form-depth from {deepest}")
    if len(example.form) > longest:
        raise InputError(f"the form has {len(example.form)} tokens; raise --max-form-length from {longest}")
    return example
