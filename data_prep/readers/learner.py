"""The smaller corpora of learners' sentences, each of which has a form of its own."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from copygec.errors import InputError
from data_prep.readers.converted import pair_record
from data_prep.readers.published import File, published_json, published_lines
from data_prep.records import MALFORMED, Damaged, Record

_UNREADABLE = Damaged("masked text or an unlisted tag")
_MASK = re.compile("A(?:NUM|LINK|TIME|NAME)")
_PROMPTED = re.compile("Sentence pair:\n(.+)\n(.+)\n")
_TAG = re.compile(r"([IR]\d+)\t[IR]\((.*)\)\t")


def read_parallel(path: File, *corrections: File) -> Iterator[Record | Damaged]:
    """A file of sources, and a file of corrections for each annotator."""
    sources, *columns = (list(published_lines(file, blanks=True)) for file in (path, *corrections))
    for file, column in zip(corrections, columns, strict=True):
        if len(column) != len(sources):
            raise InputError(f"has {len(column)} lines, but {path.name} has {len(sources)}", str(file))
    for texts in zip(sources, *columns, strict=True):
        yield pair_record(texts, path.stem)


def read_gee(path: File) -> Iterator[Record | Damaged]:
    """GEE's pairs stand inside prompts for a language model."""
    for entry in published_json(path):
        prompts = (str(message.get("content")) for message in entry.get("messages", ()))
        found = next(filter(None, map(_PROMPTED.search, prompts)), None)
        yield pair_record(found.groups(), path.stem) if found else MALFORMED


def read_tagged(path: File, legend: File) -> Iterator[Record | Damaged]:
    """TECF's form of CGED: a character and its tag on each line, and a blank line after each sentence.

    O keeps the character and D deletes it. I inserts before it and R replaces it, with the text that the
    legend gives for the tag's number. A run of W1 changes places with the run of W2 after it.
    """
    texts = {match[1]: match[2] for line in published_lines(legend) if (match := _TAG.match(line))}
    for is_filled, lines in groupby(published_lines(path, blanks=True), key=lambda line: bool(line.strip())):
        if is_filled:
            tagged = [line.rpartition("\t")[::2] for line in lines]
            source, target = "".join(character for character, _ in tagged), _retagged(tagged, texts)
            yield (
                pair_record([source, target], path.stem)
                if target and not _MASK.search(source)
                else _UNREADABLE
            )


def _retagged(tagged: list[tuple[str, str]], texts: Mapping[str, str]) -> str:
    """The corrected sentence, or nothing if the tags make none."""
    parts, held = [], None
    for tag, run in groupby(tagged, key=lambda each: each[1]):
        characters = [character for character, _ in run]
        if tag == "W1" and held is None:
            held = "".join(characters)
        elif tag == "W2" and held is not None:
            parts += [*characters, held]
            held = None
        elif tag in ("O", "D"):
            parts += characters * (tag == "O")
        elif tag in texts:
            parts += (texts[tag] + character * tag.startswith("I") for character in characters)
        else:
            return ""
    return "".join(parts) if held is None else ""
