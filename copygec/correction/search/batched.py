"""From sentences to hypotheses: encode them, batch them by length, search, and decode."""

from collections.abc import Iterator, Sequence
from threading import Lock
from typing import cast

import torch

from copygec.correction.search.draft import draft_search
from copygec.correction.search.hypothesis import Hypothesis
from copygec.correction.search.quiet_import import import_plugin
from copygec.network.dictionary import CharacterDictionary, pad
from copygec.network.model import CopyNetwork

# These count characters. Past the first, malloc hands a layer's buffers back, and faults them in again.
_CPU_PASS = 1000
_GPU_PASS = 24_000  # There a pass takes about as long for any batch.
_CPU_DRAFT_BATCH = 6000  # It drafts a few characters of each sentence, so a pass has room for more sentences.


class BatchedSearch:
    def __init__(self, models: Sequence[CopyNetwork], beam: int | None) -> None:
        self._models = models
        self._beam = None
        if beam:
            import_plugin()
            from copygec.correction.search.beam import BeamSearch

            self._beam = BeamSearch(models, beam)
        self._dictionary = cast(CharacterDictionary, models[0].decoder.dictionary)
        self._device = next(models[0].parameters()).device
        is_on_cpu = self._device.type == "cpu"
        self._pass_size = pass_size(self._device)
        self._batch_size = _CPU_DRAFT_BATCH if is_on_cpu and not beam else self._pass_size
        self._lock = Lock()  # Two searches at once would only fight over the same cores.

    def __call__(self, sentences: list[str]) -> list[Hypothesis]:
        found: dict[int, Hypothesis] = {}
        for batch in by_length(sentences, self._batch_size):
            with self._lock, torch.inference_mode():
                found.update(zip(batch, self._search([sentences[i] for i in batch]), strict=True))
        return [found[i] for i in range(len(sentences))]

    def _search(self, sentences: list[str]) -> list[Hypothesis]:
        dictionary = self._dictionary
        source = pad([dictionary.ids(sentence) for sentence in sentences], dictionary.pad())
        slotted = dictionary.fill_slots(source, source).to(self._device)
        found = self._beam(slotted) if self._beam else draft_search(self._models, slotted, self._pass_size)
        hypotheses = []
        for row, (tokens, probabilities) in zip(source, found, strict=True):
            has_slots = max(tokens) >= dictionary.first_slot
            text = dictionary.text(
                dictionary.empty_slots(torch.tensor(tokens), row).tolist() if has_slots else tokens
            )
            # No end mark, or a symbol that is no character: the output is of no use.
            is_sound = tokens[-1] == dictionary.eos() and len(text) == len(tokens) - 1
            hypotheses.append(Hypothesis(text, probabilities) if is_sound else Hypothesis("", []))
        return hypotheses


def pass_size(device: torch.device) -> int:
    return _CPU_PASS if device.type == "cpu" else _GPU_PASS


def by_length(sentences: list[str], characters: int) -> Iterator[list[int]]:
    """The sentences' indices, in batches that are at most `characters` large once they are padded."""
    batch: list[int] = []
    for i in sorted(range(len(sentences)), key=lambda i: len(sentences[i])):
        if batch and (len(batch) + 1) * (len(sentences[i]) + 1) > characters:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch
