"""The formats by name, and the files to read in each role."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from copygec.errors import InputError
from data_prep.readers import prose
from data_prep.readers.cged import read_cged_input, read_cged_sgml, read_cged_xml
from data_prep.readers.converted import read_converted, read_fcgec, read_json_pairs
from data_prep.readers.learner import read_gee, read_parallel, read_tagged
from data_prep.readers.native_dev import read_as_written, read_nacgec_dev
from data_prep.readers.nlpcc import read_nlpcc
from data_prep.readers.own import read_m2, read_pairs, read_text
from data_prep.readers.published import File
from data_prep.readers.sighan import read_sighan
from data_prep.readers.tocfl import read_tocfl
from data_prep.readers.wiki import read_wiki
from data_prep.readers.yaclc import read_yaclc
from data_prep.records import Damaged, Record

_PUBLISHED: dict[str, Callable[..., Iterator[Record | Damaged]]] = {
    "nlpcc": read_nlpcc,
    "cged-sgml": read_cged_sgml,
    "cged-xml": read_cged_xml,
    "tocfl": read_tocfl,
    "yaclc": read_yaclc,
    "sighan": read_sighan,
    "converted": read_converted,
    "wiki": read_wiki,
    # Each of the rest is peculiar to one or two clones, and no option names it.
    "json": read_json_pairs,
    "parallel": read_parallel,
    "tagged": read_tagged,
    "gee": read_gee,
    "fcgec": read_fcgec,
    "as-written": read_as_written,
    "nacgec-dev": read_nacgec_dev,
    "c3": prose.read_c3,
    "kdconv": prose.read_kdconv,
    "ocnli": prose.read_ocnli,
    "squad": prose.read_squad,
    "cloze": prose.read_cloze,
    "articles": prose.read_articles,
    "conllu": prose.read_conllu,
    "last-column": prose.read_last_column,
}
_ANY_ENCODING: dict[str, Callable[[Path, str | None], Iterator[Record]]] = {
    "pairs": read_pairs,
    "text": read_text,
    "m2": read_m2,
    "cged-input": read_cged_input,
}

# The first of each role's formats is the one that a bare path has.
PAIR_FORMATS = ("pairs", "nlpcc", "cged-sgml", "cged-xml", "tocfl", "yaclc", "sighan", "converted")
CLEAN_FORMATS = ("text", "wiki")
TEST_FORMATS = (*PAIR_FORMATS, "m2", "cged-input", "text")


class Input(NamedTuple):
    format: str
    path: File
    corpus: str = ""
    """The name of its records' corpus, in place of the reader's."""
    beside: tuple[Path, ...] = ()
    """The other files that its reader takes."""

    @property
    def published(self) -> bool:
        """Whether this is a public corpus's format, which is always UTF-8."""
        return self.format in _PUBLISHED

    @property
    def name(self) -> str:
        """The file's name, with its folder's where that alone tells the corpus."""
        is_plain = self.path.stem in ("train", "dev", "test", "data", "src") and self.published
        return "/".join(Path(str(self.path)).parts[-2:]) if is_plain else self.path.name

    def read(self, encoding: str | None = None) -> Iterator[Record | Damaged]:
        if not self.published:
            return _ANY_ENCODING[self.format](Path(str(self.path)), encoding)
        records = _PUBLISHED[self.format](self.path, *self.beside)
        return (
            r._replace(corpus=self.corpus) if self.corpus and isinstance(r, Record) else r for r in records
        )


@dataclass
class Inputs:
    train: list[Input] = field(default_factory=list)
    clean: list[Input] = field(default_factory=list)
    dev: list[Input] = field(default_factory=list)
    native_dev: list[Input] = field(default_factory=list)
    test: list[Input] = field(default_factory=list)


def parse_input(argument: str, formats: tuple[str, ...]) -> Input:
    """Read `[FORMAT:]PATH`. A file whose own name has a colon needs no format."""
    name, colon, path = argument.partition(":")
    if colon and name in formats:
        found = Input(name, Path(path))
    elif colon and name.replace("-", "").isalnum() and not Path(argument).exists():
        raise InputError(f"{name!r} is not a format for this option; choose from {', '.join(formats)}", path)
    else:
        found = Input(formats[0], Path(argument))
    if not found.path.exists():
        raise InputError("No such file or directory", str(found.path))
    return found
