"""`Corrector`: text in, the same text with its edits and hints out.

    text → sentences → candidates → evidence → judge → a second round → rules and glossary → edits and hints

`assessment.py` takes a sentence from its candidates to the judge, and this file does the rest.
"""

import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from copygec.correction.assessment import Assess, Assessment, judged, unjudged
from copygec.correction.candidates.examining import Examiner
from copygec.correction.decision.judge import judge_of
from copygec.correction.decision.terms import Terms
from copygec.correction.house_rules import HouseRules
from copygec.correction.memo import Memo
from copygec.correction.passage import passages
from copygec.correction.record import Correction
from copygec.correction.rounds import later_rounds
from copygec.errors import InputError
from copygec.store.shipped import DEFAULT_MODEL, find_model
from copygec.text.composition import fill_in, is_clear
from copygec.text.edits import Edit, Hint, apply_edits
from copygec.text.phrases import Phrases

Script = Literal["auto", "simplified", "traditional"]

JUDGED_ROUNDS = 2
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
        checks: bool = False,
        vetoes: bool = True,
    ) -> None:
        """`checks` adds the table's rules. `vetoes` adds those that need more than one sentence or round."""
        self._search = search
        self._readable = readable
        self._threshold = threshold
        self._own_threshold = threshold if own_threshold is None else own_threshold
        self._rounds = rounds
        self._has_vetoes = vetoes
        self._rules = HouseRules(Phrases(keep), checks)

    @classmethod
    def load(
        cls,
        name_or_path: str | Path | Sequence[str | Path] = DEFAULT_MODEL,
        *,
        threshold: float | None = None,
        rounds: int | None = None,
        keep: Iterable[str] = (),
        beam: int | None = None,
        device: str = "auto",
        precision: str = "auto",
        bert: str | Path | None = None,
        quick: bool = False,
    ) -> "Corrector":
        """Load a shipped model by name, or a checkpoint by path; several make an ensemble.

        Edits less confident than `threshold` are left out; each model stores its own default. Each of
        `rounds` corrects the last one's output, and a model with a judge takes two. Words in `keep` are
        never changed. `quick` reads each sentence only once. `beam` gives the output of fairseq's beam
        search, with no judge, hints or rules of ours.

        `device` is torch's name for one; by default, a GPU that works, or else the CPU. `precision` is
        float32, bfloat16 or int8, for BERT's matrices. `bert` is a folder to read that BERT from, in place
        of the Hugging Face hub. A bad argument or file raises a `ValueError`.
        """
        names = [name_or_path] if isinstance(name_or_path, str | Path) else name_or_path
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"the threshold must be from 0 to 1, not {threshold}")
        if not names or any(count is not None and count < 1 for count in (rounds, beam)):
            raise InputError("there must be at least one model and one round, and a beam of at least 1")
        if isinstance(keep, str):
            raise InputError("keep takes a list of words, not one string")
        manifests = list(map(find_model, names))  # A mistyped name is refused before the wait for torch.
        # A judge is true only of the weights that it was fitted on.
        judge = judge_of(manifests[0]) if len(names) == 1 and not beam else None
        from copygec.correction.search.batched import BatchedSearch
        from copygec.store.loading import PLAIN_THRESHOLD, load_ensemble

        networks, own = load_ensemble(names, device, precision, bert)
        if not judge and any(manifest.judge for manifest in manifests):
            own = PLAIN_THRESHOLD  # The stored one is on a judge's scale.
        search, symbols = BatchedSearch(networks, beam), networks[0].stamp.symbols
        assess = (
            judged(Examiner(search, symbols, quick), judge) if judge else unjudged(search, vetoes=not beam)
        )
        rounds = rounds or (JUDGED_ROUNDS if judge and not quick else 1)
        # A checkpoint straight from training is being measured, so it gets no help from the rules.
        checks = not beam and any(manifest.threshold is not None for manifest in manifests)
        threshold = own if threshold is None else threshold
        return cls(Memo(assess), set(symbols), threshold, rounds, keep, own, checks, vetoes=not beam)

    def with_rules(
        self,
        *,
        glossary: Mapping[str, str] | None = None,
        only: Iterable[str] = (),
        ignore: Iterable[str] = (),
        rules: Iterable[Mapping[str, str]] = (),
    ) -> "Corrector":
        """A corrector with the same model and kept words, and these rules in place of any earlier ones.

        `glossary` maps wrong terms to right ones, and each of `rules` has a `pattern`, a `fix` and a
        `reason`. Both apply whatever the model thinks. `only` and `ignore` choose the other edits and hints
        by grammar point or by group.
        """
        other = copy(self)
        other._rules = self._rules.chosen(glossary, only, ignore, rules)
        return other

    def correct(self, text: str, *, script: Script = "auto") -> Correction:
        """Correct text of any length.

        Fixes are written in each line's own script. A line that is the same in both gets `script`,
        which by default is that of the rest of the text.
        """
        return next(self.correct_many([text], script=script))

    def correct_many(
        self, texts: Iterable[str], *, script: Script = "auto", together: bool = False
    ) -> Iterator[Correction]:
        """As `correct` for each text, in order, and several times faster.

        Set `together` if they are the parts of one document, so that its own terms are known in all of them.
        """
        if isinstance(texts, str):
            raise TypeError("correct_many takes many texts; use correct for one")
        if script not in get_args(Script):
            raise InputError(f"script must be one of {', '.join(get_args(Script))}, not {script!r}")
        shared = self._terms(texts := list(texts), script) if together else None
        return (
            correction
            for chunk in _chunks(texts)
            for correction in self._correct_chunk(chunk, script, shared)
        )

    def _correct_chunk(self, texts: list[str], script: Script, shared: Terms | None) -> Iterator[Correction]:
        terms = [shared or self._terms([text], script) for text in texts]
        # A later round reads only the sentences that changed, however many the text has.
        search = Memo(self._search, sys.maxsize)
        first = self._round(search, texts, terms, script)

        def again(mended: dict[int, str]) -> list[list[Edit]]:
            found = self._round(search, list(mended.values()), [terms[i] for i in mended], script)
            return [self._sure(each.edits) for each in found]

        # Rounds build on the edits that pass the model's own threshold, so the user's only filters.
        begun = [self._sure(each.edits) for each in first]
        built = later_rounds(texts, begun, self._rounds - 1, again, self._has_vetoes)
        for text, sure, (proposed, hints) in zip(texts, built, first, strict=True):
            model = Assessment(fill_in(sure, proposed), hints)
            edits, hints = self._rules.apply(text, script, model, self._own_threshold, self._threshold)
            yield Correction(text, apply_edits(text, edits), tuple(edits), tuple(hints))

    def _round(
        self, search: Assess, texts: list[str], terms: list[Terms], script: Script
    ) -> list[Assessment]:
        """What the model makes of each text, less what is protected."""
        work = [
            (i, line, piece)
            for i, text in enumerate(texts)
            for line in passages(text, script)
            for piece in line.pieces
        ]
        assessments = search([piece.text for *_, piece in work])
        least = min(self._threshold, self._own_threshold)
        edits: list[list[Edit]] = [[] for _ in texts]
        hints: list[list[Hint]] = [[] for _ in texts]
        for (i, line, piece), found in zip(work, assessments, strict=True):
            likely = [edit for edit in found.edits if edit.confidence >= least]
            excused = [edit for edit in likely if terms[i].vouch_for(piece.text, edit)]
            edits[i] += filter(
                None, (line.place(piece, e, self._readable) for e in likely if e not in excused)
            )
            settled = self._sure(excused)
            doubts = (hint for hint in found.hints if is_clear(settled, hint))
            hints[i] += filter(None, (line.place_hint(piece, hint, self._readable) for hint in doubts))
        return list(map(self._unprotected, texts, edits, hints))

    def _unprotected(self, text: str, edits: list[Edit], hints: list[Hint]) -> Assessment:
        if not edits and not hints:
            return Assessment(())
        protection = self._rules.protection(text)
        return Assessment(
            list(filter(protection.allows, edits)), [h for h in hints if protection.is_open(h.start, h.end)]
        )

    def _sure(self, edits: Sequence[Edit]) -> list[Edit]:
        return [edit for edit in edits if edit.confidence >= self._own_threshold]

    def _terms(self, texts: list[str], script: Script) -> Terms:
        return Terms(texts if self._has_vetoes else (), script, self._search, self._own_threshold)


def searching_through(
    corrector: Corrector, middleman: Callable[[Assess, list[str]], list[Assessment]]
) -> Corrector:
    """The same corrector, which hands its search and sentences to `middleman`. The server queues them so."""
    twin = copy(corrector)
    twin._search = partial(middleman, corrector._search)
    return twin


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
