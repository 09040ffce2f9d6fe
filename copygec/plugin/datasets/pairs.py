"""Pairs of source and target, noised afresh each epoch."""

from typing import Any

import numpy as np
import torch
from fairseq.data import FairseqDataset

from copygec.network.dictionary import CharacterDictionary, pad
from copygec.text.table import Record
from copygec.training.noise.generator import Noise


class PairDataset(FairseqDataset):
    def __init__(
        self, records: list[Record], dictionary: CharacterDictionary, longest: int, noise: Noise | None = None
    ) -> None:
        """`longest` bounds a noised source, in characters."""
        self._dictionary = dictionary
        self._longest = longest
        self._noise = noise
        self._epoch = 1
        self._set_records(records)

    def _set_records(self, records: list[Record]) -> None:
        self._records = records
        self.sizes = np.array(
            [1 + max(map(len, (r.source, *r.references[:1]))) for r in records], dtype=np.int64
        )

    @property
    def can_reuse_epoch_itr_across_epochs(self) -> bool:
        # A reused iterator keeps its worker processes, and they would never learn of the new epoch.
        return False

    def set_epoch(self, epoch: int) -> None:
        self._epoch = epoch

    def __len__(self) -> int:
        return len(self._records)

    def __getitem__(self, index: int) -> tuple[int, Record]:
        record = self._records[index]
        if noise := self._noise_for(index):
            noised = noise(record.source, self._epoch, record.line)
            record = record._replace(source=noised[: self._longest])
        return int(index), record

    def _noise_for(self, index: int) -> Noise | None:
        return self._noise

    def num_tokens(self, index: int) -> int:
        return int(self.sizes[index])

    size = num_tokens

    def num_tokens_vec(self, indices: np.ndarray) -> np.ndarray:
        return self.sizes[indices]

    def ordered_indices(self) -> np.ndarray:
        shuffled = np.random.permutation(len(self))  # fairseq has seeded numpy for this epoch.
        return shuffled[np.argsort(self.sizes[shuffled], kind="stable")]

    def batch_by_size(
        self,
        indices: np.ndarray,
        max_tokens: int | None = None,
        max_sentences: int | None = None,
        required_batch_size_multiple: int = 1,
    ) -> list[np.ndarray]:
        # Given a multiple, and its default is 8, fairseq silently drops a last batch that doesn't fill it.
        return super().batch_by_size(indices, max_tokens, max_sentences, 1)

    def collater(self, samples: list[tuple[int, Record]]) -> dict[str, Any]:
        if not samples:
            return {}
        dictionary = self._dictionary
        records = [record for _, record in samples]
        sources = [dictionary.ids(record.source) for record in records]
        batch: dict[str, Any] = {
            "id": torch.tensor([index for index, _ in samples]),
            "nsentences": len(samples),
            "net_input": {
                "src_tokens": pad(sources, dictionary.pad()),
                "src_lengths": torch.tensor([len(source) for source in sources]),
            },
            "target": None,
        }
        if records[0].references:
            targets = [dictionary.ids(record.references[0]) for record in records]
            shifted = [[dictionary.eos(), *target[:-1]] for target in targets]
            batch["net_input"]["prev_output_tokens"] = pad(shifted, dictionary.pad())
            batch["target"] = pad(targets, dictionary.pad())
            batch["ntokens"] = sum(map(len, targets))
            batch["references"] = [record.references for record in records]
        return batch
