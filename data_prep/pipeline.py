"""The steps from corpora to prepared data, in order."""

from collections.abc import Iterable, Iterator

from copygec.errors import InputError
from copygec.text.script import han_only
from copygec.text.sentences import split_sentences
from copygec.training.prepared import Prepared
from data_prep.cutting import cut_aligned
from data_prep.filters import pair_fault, text_fault
from data_prep.formats import Input, Inputs
from data_prep.fragments import repeated_sources
from data_prep.normalisation import normalise, normalise_dev, on_one_line
from data_prep.overlap import HeldOut, hold_out
from data_prep.records import LONGEST, Damaged, Pair, Record
from data_prep.report import Report, Step
from data_prep.selection import BestPairs

_MOST_DEV_PAIRS = 2000
_MOST_VALID_LINES = 500
_OVERLAP = "in a dev or test set"
_REPEAT = "part of a TOCFL essay already kept"

Row = tuple[str, ...]
"""A source, then its references."""


def prepare(inputs: Inputs, encoding: str | None = None) -> tuple[Prepared, Report]:
    return _Pipeline(encoding).run(inputs)


class _Pipeline:
    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._report = Report()

    def run(self, inputs: Inputs) -> tuple[Prepared, Report]:
        tests = [record for each in inputs.test for record in self._read(each, self._reading("test", each))]
        dev = [normalise_dev(r) for each in inputs.dev for r in self._read(each, self._reading("dev", each))]
        native = [
            on_one_line(r) for each in inputs.native_dev for r in self._read(each, self._reading("dev", each))
        ]
        held_out = _held_out(tests + native + dev)
        train = self._pairs(inputs.train, held_out) if inputs.train else []
        if train and not dev:
            train, dev = self._split_dev(train)
            held_out = _held_out(tests + native + dev)
        rows = list(map(_row, dev))
        valid = self._valid(rows) if rows else []
        clean = self._clean(inputs.clean, held_out) if inputs.clean else {}
        kept, valid_clean = self._split_clean(list(clean)) if clean else ([], [])
        corpora = [clean[each] for each in kept]
        return Prepared(train, rows, valid, kept, valid_clean, corpora, list(map(_row, native))), self._report

    def _reading(self, role: str, file: Input) -> Step:
        return self._report.step(f"{role}: read {file.name}")

    def _read(self, file: Input, step: Step) -> Iterator[Record]:
        chinese = False
        for record in file.read(self._encoding):
            if isinstance(record, Damaged):
                step.passes(record.cause)
            else:
                step.passes(None)
                chinese = chinese or bool(han_only(record.source))
                yield record
        form = f"the format {file.format!r}" + (", which must be UTF-8" if file.published else "")
        # A few records of a file in the wrong format or encoding can look sound by chance.
        if step.dropped.total() > step.kept:
            raise InputError(f"most records can't be read in {form} ({step.causes()})", str(file.path))
        if not chinese:
            raise InputError(f"found no Chinese text in {form}", str(file.path))

    def _pairs(self, files: list[Input], held_out: HeldOut) -> list[Pair]:
        readings = [self._reading("train", file) for file in files]
        overlap = self._report.step("train: records free of overlap")
        usable = self._report.step("train: usable sentence pairs, after cutting")
        distinct = self._report.step("train: one target for each source")
        best = BestPairs()
        for file, reading in zip(files, readings, strict=True):
            before = usable.kept
            for record in map(normalise, self._read(file, reading)):
                texts = record.source, *dict.fromkeys(record.references)
                if overlap.passes(_OVERLAP if any(map(held_out.overlaps, set(texts))) else None):
                    for source, target in _usable_pairs(texts, held_out, usable):
                        new = best.add(Pair(source, target, record.corpus), record.fluency)
                        distinct.passes(None if new else "same source")
            _require(usable.kept > before, file, [overlap, usable])
        pairs = list(best)
        repeated = repeated_sources(pairs)
        unique = self._report.step("train: near-duplicates removed")
        train = []
        for pair in pairs:
            # Spelling merged into a target makes text that no record held.
            overlaps = best.is_respelt(pair.source) and held_out.overlaps(pair.target)
            if unique.passes(_REPEAT if pair.source in repeated else _OVERLAP if overlaps else None):
                train.append(pair)
        return train

    def _split_dev(self, pairs: list[Pair]) -> tuple[list[Pair], list[Record]]:
        chosen = hold_out([pair.source for pair in pairs], _MOST_DEV_PAIRS)
        dev = [Record(source, (target,), corpus) for source, target, corpus in pairs if source in chosen]
        held_out = _held_out(dev)
        step = self._report.step("train: dev set held out")
        train = []
        for pair in pairs:
            overlaps = held_out.overlaps(pair.source) or held_out.overlaps(pair.target)
            if step.passes("held out" if pair.source in chosen else _OVERLAP if overlaps else None):
                train.append(pair)
        if not train:
            raise InputError(f"no pair is left to train on ({step.causes()}); give more pairs, or --dev")
        return train, dev

    def _valid(self, dev: list[Row]) -> list[Row]:
        step = self._report.step("dev: sentences, after cutting")
        rows = (tuple(text.strip() for text in row) for texts in dev for row in cut_aligned(texts, LONGEST))
        valid = [
            (source, *dict.fromkeys(references))
            for source, *references in rows
            if step.passes(next(filter(None, map(text_fault, [source, *references])), None))
        ]
        if not valid:
            raise InputError(f"the dev set has no usable sentence ({step.causes()})")
        return valid

    def _clean(self, files: list[Input], held_out: HeldOut) -> dict[str, str]:
        """Each sentence, and the first corpus that has it."""
        readings = [self._reading("clean", file) for file in files]
        overlap = self._report.step("clean: records free of overlap")
        usable = self._report.step("clean: usable sentences, after cutting")
        distinct = self._report.step("clean: distinct sentences")
        sentences: dict[str, str] = {}
        for file, reading in zip(files, readings, strict=True):
            before = usable.kept
            for record in map(normalise, self._read(file, reading)):
                if not overlap.passes(_OVERLAP if held_out.overlaps(record.source) else None):
                    continue
                for sentence in map(str.strip, split_sentences(record.source, LONGEST)):
                    overlaps = sentence != record.source and held_out.overlaps(sentence)
                    if usable.passes(_OVERLAP if overlaps else text_fault(sentence)):
                        distinct.passes("duplicate" if sentence in sentences else None)
                        sentences.setdefault(sentence, record.corpus)
            _require(usable.kept > before, file, [overlap, usable])
        return sentences

    def _split_clean(self, sentences: list[str]) -> tuple[list[str], list[str]]:
        if len(sentences) < 2:
            raise InputError("the clean text has only one usable sentence, and validation needs another")
        chosen = hold_out(sentences, _MOST_VALID_LINES)
        step = self._report.step("clean: validation lines held out")
        clean = [
            sentence for sentence in sentences if step.passes("held out" if sentence in chosen else None)
        ]
        return clean, [sentence for sentence in sentences if sentence in chosen]


def _row(record: Record) -> Row:
    """Correct text is its own reference."""
    return record.source, *dict.fromkeys(record.references or [record.source])


def _held_out(records: Iterable[Record]) -> HeldOut:
    """Training text is compared after conversion, so dev and test text is converted too."""
    forms = (form for record in records for form in (record, normalise(record)))
    return HeldOut(text for form in forms for text in (form.source, *form.references))


def _usable_pairs(texts: Row, held_out: HeldOut, step: Step) -> Iterator[tuple[str, str]]:
    rows = cut_aligned(texts, LONGEST)
    for row in rows:
        source, *targets = map(str.strip, row)
        # A short sentence may equal a test sentence though its record as a whole doesn't.
        overlaps = len(rows) > 1 and any(map(held_out.overlaps, row))
        for target in dict.fromkeys(targets):
            if step.passes(_OVERLAP if overlaps else pair_fault(source, target)):
                yield source, target


def _require(any_kept: bool, file: Input, steps: list[Step]) -> None:
    if not any_kept:
        causes = ", ".join(step.causes() for step in steps if step.dropped)
        raise InputError(f"nothing in it is usable (dropped so far: {causes})", str(file.path))
