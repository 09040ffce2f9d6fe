"""`Corrector`: text in, the same text and a list of edits out."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from copygec.correction.assessment import Assess, Assessment, unjudged
from copygec.correction.house_rules import HouseRules
from copygec.correction.memo import Memo
from copygec.correction.passage import Passage
from copygec.correction.record import Correction
from copygec.errors import InputError
from copygec.store.shipped import DEFAULT_MODEL, find_model
from copygec.text.composition import compose, fill_in, is_clear
from copygec.text.edits import Edit, Hint, apply_edits
from copygec.text.phrases import Phrases
from copygec.text.script import traditional_lead

Script = Literal["auto", "simplified", "traditional"]

# `correct_many` reads this far ahead, so that sentences of like length can share a batch.
_CHUNK_CHARACTERS = 20_000


class Corrector:
    """Make one with `Corrector.load`. It is safe to share between threads."""

    def __init__(
        self,
        search: Assess,
        readable: Container[str],
        threshold: float,
        rounds: int = 1,
        keep: Iterable[str] = (),
        own_threshold: float | None = None,
    ) -> None:
        self._search = search
        self._readable = readable
        self._threshold = threshold
        self._own_threshold = threshold if own_threshold is None else own_threshold
        self._rounds = rounds
        self._rules = HouseRules(Phrases(keep))

    @classmethod
    def load(
        cls,
        name_or_path: str | Path | Sequence[str | Path] = DEFAULT_MODEL,
        *,
        threshold: float | None = None,
        rounds: int = 1,
        keep: Iterable[str] = (),
        beam: int | None = None,
        device: str = "auto",
        precision: str = "auto",
        bert: str | Path | None = None,
        quick: bool = False,
    ) -> "Corrector":
        """Load a shipped model by name, or a checkpoint by path; several make an ensemble.

        Edits less confident than `threshold` are left out; each model stores its own default. Each of
        `rounds` corrects the last one's output. Words in `keep` are never changed. `beam` swaps the
        default greedy search for fairseq's beam search. A model with a BERT takes a second look for typos,
        unless `quick` is set.

        `device` is torch's name for one; by default, a GPU that works, or else the CPU. `precision` is
        float32, bfloat16 or int8, for BERT's matrices. `bert` is a folder to read that BERT from, in place
        of the Hugging Face hub. A bad argument or file raises a `ValueError`.
        """
        names = [name_or_path] if isinstance(name_or_path, str | Path) else name_or_path
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"the threshold must be from 0 to 1, not {threshold}")
        if not names or rounds < 1 or (beam is not None and beam < 1):
            raise InputError("there must be at least one model and one round, and a beam of at least 1")
        if isinstance(keep, str):
            raise InputError("keep takes a list of words, not one string")
        for name in names:
            find_model(name)  # A mistyped name is refused before the wait for torch.
        from copygec.correction.search.batched import BatchedSearch
        from copygec.correction.second_look import with_second_look
        from copygec.store.loading import load_ensemble

        networks, own = load_ensemble(names, device, precision, bert)
        first = BatchedSearch(networks, beam)
        search = Memo(unjudged(first if quick else with_second_look(first, networks)))
        readable = set(networks[0].stamp.symbols)
        return cls(search, readable, own if threshold is None else threshold, rounds, keep, own)

    def with_rules(
        self,
        *,
        glossary: Mapping[str, str] | None = None,
        only: Iterable[str] = (),
        ignore: Iterable[str] = (),
    ) -> "Corrector":
        """A corrector with the same model and kept words, and these rules in place of any earlier ones.

        `glossary` maps wrong terms to right ones, and applies whatever the model thinks. `only` and
        `ignore` choose the model's edits by grammar point or by group.
        """
        other = copy(self)
        other._rules = HouseRules.make(self._rules.keep, glossary, only, ignore)
        return other

    def correct(self, text: str, *, script: Script = "auto") -> Correction:
        """Correct text of any length.

        Fixes are written in each line's own script. A line that is the same in both gets `script`,
        which by default is that of the rest of the text.
        """
        return self._correct_chunk([text], script)[0]

    def correct_many(self, texts: Iterable[str], *, script: Script = "auto") -> Iterator[Correction]:
        """As `correct` for each text, in order, and several times faster."""
        if isinstance(texts, str):
            raise TypeError("correct_many takes many texts; use correct for one")
        return (correction for chunk in _chunks(texts) for correction in self._correct_chunk(chunk, script))

    def _correct_chunk(self, texts: list[str], script: Script) -> list[Correction]:
        if script not in get_args(Script):
            raise InputError(f"script must be one of {', '.join(get_args(Script))}, not {script!r}")
        first = self._round(texts, script)
        edits = [list(found.edits) for found in first]
        if self._rounds > 1:
            edits = self._later_rounds(texts, edits, script)
        edits = [
            self._rules.apply(text, _at_least(self._threshold, found), self._threshold, script)
            for text, found in zip(texts, edits, strict=True)
        ]
        return [
            Correction(
                text, apply_edits(text, found), tuple(found), tuple(h for h in hints if is_clear(found, h))
            )
            for text, found, (_, hints) in zip(texts, edits, first, strict=True)
        ]

    def _later_rounds(self, texts: list[str], first: list[list[Edit]], script: Script) -> list[list[Edit]]:
        """Rounds build on the edits that pass the model's own threshold, so the user's only filters."""
        edits = [_at_least(self._own_threshold, found) for found in first]
        changed = [i for i, found in enumerate(edits) if found]
        for _ in range(1, self._rounds):
            again = self._round([apply_edits(texts[i], edits[i]) for i in changed], script)
            sure = (_at_least(self._own_threshold, list(found.edits)) for found in again)
            later = {i: found for i, found in zip(changed, sure, strict=True) if found}
            for i, found in later.items():
                edits[i] = list(
                    filter(self._rules.protection(texts[i]).allows, compose(texts[i], edits[i], found))
                )
            changed = list(later)
        return [
            fill_in(built, [edit for edit in found if edit.confidence < self._own_threshold])
            for built, found in zip(edits, first, strict=True)
        ]

    def _round(self, texts: list[str], script: Script) -> list[Assessment]:
        work = [
            (i, passage, piece)
            for i, text in enumerate(texts)
            for passage in _passages(text, script)
            for piece in passage.pieces
        ]
        least = min(self._threshold, self._own_threshold)
        edits: list[list[Edit]] = [[] for _ in texts]
        hints: list[list[Hint]] = [[] for _ in texts]
        for (i, passage, piece), found in zip(
            work, self._search([piece.text for *_, piece in work]), strict=True
        ):
            sure = (edit for edit in found.edits if edit.confidence >= least)
            edits[i] += filter(None, (passage.place(piece, edit, self._readable) for edit in sure))
            hints[i] += filter(
                None, (passage.place_hint(piece, hint, self._readable) for hint in found.hints)
            )
        return list(map(self._unprotected, texts, edits, hints))

    def _unprotected(self, text: str, edits: list[Edit], hints: list[Hint]) -> Assessment:
        if not edits and not hints:
            return Assessment(())
        protection = self._rules.protection(text)
        return Assessment(
            list(filter(protection.allows, edits)), [h for h in hints if protection.is_open(h.start, h.end)]
        )


def searching_through(
    corrector: Corrector, middleman: Callable[[Assess, list[str]], list[Assessment]]
) -> Corrector:
    """The same corrector, which hands its search and sentences to `middleman`. The server queues them so."""
    twin = copy(corrector)
    twin._search = partial(middleman, corrector._search)
    return twin


def _at_least(threshold: float, edits: list[Edit]) -> list[Edit]:
    return [edit for edit in edits if edit.confidence >= threshold]


def _passages(text: str, script: Script) -> Iterator[Passage]:
    lines = text.splitlines(keepends=True)
    leads = [traditional_lead(line) for line in lines]
    overall = {"auto": sum(leads), "simplified": -1, "traditional": 1}[script]
    offset = 0
    for line, lead in zip(lines, leads, strict=True):
        yield Passage(line, offset, (lead or overall) > 0)
        offset += len(line)


def _chunks(texts: Iterable[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for text in texts:
        chunk.append(text)
        size += len(text) + 1
        if size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
