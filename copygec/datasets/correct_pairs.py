"""A fixed share of correct pairs beside the edited ones, drawn afresh each epoch."""

from random import Random

from copygec.datasets.dictionary import CharacterDictionary
from copygec.datasets.pairs import PairDataset
from copygec.text.noise import Noise
from copygec.text.prepared import Record


class MixedDataset(PairDataset):
    """Every edited pair, and as many correct ones as make `share` of the whole.

    The correct ones are drawn from the corpus's unchanged pairs and from the targets of its edited ones.
    """

    def __init__(
        self,
        records: list[Record],
        dictionary: CharacterDictionary,
        longest: int,
        noise: Noise | None,
        share: float,
        seed: int,
    ) -> None:
        super().__init__(records, dictionary, longest, noise)
        self._corpus = records
        self._edited = [record for record in records if record.source != record.references[0]]
        self._correct_count = round(len(self._edited) * share / (1 - share))
        self._seed = seed
        self._draw()

    def set_epoch(self, epoch: int) -> None:
        if epoch != self._epoch:
            super().set_epoch(epoch)
            self._draw()

    def _draw(self) -> None:
        whole_copies, rest = divmod(self._correct_count, len(self._corpus))
        drawn = self._corpus * whole_copies + Random(f"{self._seed}/{self._epoch}").sample(self._corpus, rest)
        # Negative line numbers give these their own noise.
        correct = [Record(-n, r.references[0], r.references[:1]) for n, r in enumerate(drawn, 1)]
        self._set_records(self._edited + correct)
