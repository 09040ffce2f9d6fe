"""Between text and the networks: encode it, batch it by length, search, and decode."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from threading import Lock
from typing import TypeVar, cast

import torch
from torch import Tensor

from copygec.correction.search.branching import branch_search
from copygec.correction.search.draft import draft_search
from copygec.correction.search.hypothesis import Hypothesis
from copygec.correction.search.quiet_import import import_plugin
from copygec.correction.search.reading import Blank, Reading
from copygec.network.bert_encoder import BertEncoder
from copygec.network.dictionary import CharacterDictionary, pad
from copygec.network.model import CopyNetwork

# These count characters. Past the first, malloc hands a layer's buffers back, and faults them in again.
_CPU_PASS = 1000
_GPU_PASS = 24_000  # There a pass takes about as long for any batch.
# A pass drafts a few characters of each sentence or branch, so it has room for more sentences.
_CPU_DRAFT_BATCH, _CPU_BRANCH_BATCH = 6000, 2000

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class BatchedSearch:
    """A `Search` and a `Reader`."""

    def __init__(self, models: Sequence[CopyNetwork], beam: int | None = None) -> None:
        self._models = models
        self._beam = None
        if beam:
            import_plugin()
            from copygec.correction.search.beam import BeamSearch

            self._beam = BeamSearch(models, beam)
        self._with_bert = [model for model in models if isinstance(model.encoder, BertEncoder)]
        self.has_bert = bool(self._with_bert)
        self._dictionary = cast(CharacterDictionary, models[0].decoder.dictionary)
        self._device = next(models[0].parameters()).device
        self._pass_size = _CPU_PASS if self._device.type == "cpu" else _GPU_PASS
        self._lock = Lock()  # Two searches at once would only fight over the same cores.

    def __call__(self, sentences: list[str]) -> list[Hypothesis]:
        return self._in_batches(self._search, sentences, len, 0 if self._beam else _CPU_DRAFT_BATCH)

    def read(self, sentences: list[str], least: float = 1.0) -> list[Reading]:
        return self._in_batches(partial(self._read, least=least), sentences, len, _CPU_BRANCH_BATCH)

    def fill(self, blanks: list[Blank]) -> list[dict[str, float]]:
        return self._in_batches(self._fill, blanks, lambda blank: len(blank.text), 0)

    def _in_batches(
        self,
        work: Callable[[list[_Item]], list[_Result]],
        items: list[_Item],
        length: Callable[[_Item], int],
        characters: int,
    ) -> list[_Result]:
        """A batch has that many characters, or a pass's worth if that is more. A repeat is worked once."""
        distinct = list(dict.fromkeys(items))
        found: dict[_Item, _Result] = {}
        for indices in _by_length(list(map(length, distinct)), max(characters, self._pass_size)):
            batch = [distinct[i] for i in indices]
            with self._lock, torch.inference_mode():
                found.update(zip(batch, work(batch), strict=True))
        return [found[item] for item in items]

    def _search(self, sentences: list[str]) -> list[Hypothesis]:
        source, slotted = self._tokens(sentences)
        found = self._beam(slotted) if self._beam else draft_search(self._models, slotted, self._pass_size)
        return [self._hypothesis(row, *output) for row, output in zip(source, found, strict=True)]

    def _read(self, sentences: list[str], least: float) -> list[Reading]:
        source, slotted = self._tokens(sentences)
        found = branch_search(self._models, slotted, least, self._pass_size)
        symbols = self._dictionary.symbols
        return [
            Reading(
                sentence,
                kept,
                wrong,
                {place: {symbols[token]: p for token, p in others} for place, others in rivals.items()},
                [self._hypothesis(row, draft.output, draft.probabilities) for draft in drafts],
            )
            for sentence, row, (kept, wrong, rivals, drafts) in zip(sentences, source, found, strict=True)
        ]

    def _fill(self, blanks: list[Blank]) -> list[dict[str, float]]:
        """The adapters leave BERT as good at this as it was, since training masks the source too."""
        network, dictionary = self._with_bert[0], self._dictionary
        _, tokens = self._tokens([blank.text for blank in blanks])
        hidden = list(range(len(blanks))), [blank.place for blank in blanks]
        tokens[hidden] = dictionary.bos()  # BERT reads it as its [MASK].
        states = network.encoder(tokens).bert_states[hidden]
        rows = network.decoder.output_projection(states).float().log_softmax(1).cpu()
        return [
            dict(zip(choices, row[list(map(dictionary.index, choices))].tolist(), strict=True))
            for (*_, choices), row in zip(blanks, rows, strict=True)
        ]

    def _tokens(self, sentences: list[str]) -> tuple[Tensor, Tensor]:
        """As they are, and on the device with their unknown characters in slots."""
        dictionary = self._dictionary
        source = pad([dictionary.ids(sentence) for sentence in sentences], dictionary.pad())
        return source, dictionary.fill_slots(source, source).to(self._device)

    def _hypothesis(self, source: Tensor, tokens: list[int], probabilities: list[float]) -> Hypothesis:
        dictionary = self._dictionary
        has_slots = max(tokens) >= dictionary.first_slot
        text = dictionary.text(
            dictionary.empty_slots(torch.tensor(tokens), source).tolist() if has_slots else tokens
        )
        # No end mark, or a symbol that is no character: the output is of no use.
        is_sound = tokens[-1] == dictionary.eos() and len(text) == len(tokens) - 1
        return Hypothesis(text, probabilities) if is_sound else Hypothesis("", [])


def _by_length(lengths: list[int], characters: int) -> Iterator[list[int]]:
    """The indices, in batches that are at most `characters` large once they are padded."""
    batch: list[int] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * (lengths[i] + 1) > characters:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch
