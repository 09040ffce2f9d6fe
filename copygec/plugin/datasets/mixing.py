"""An epoch's mix of corpora, and of correct and edited pairs, drawn afresh each time."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, TypeVar

from copygec.network.dictionary import CharacterDictionary
from copygec.plugin.datasets.mending import partly_mended
from copygec.plugin.datasets.pairs import PairDataset
from copygec.text.table import Record
from copygec.training.noise.generator import Noise

_Item = TypeVar("_Item")


class Denoising(NamedTuple):
    """Correct sentences to noise and mix in, each `times` times an epoch."""

    sentences: list[str]
    times: float
    noise: Noise


class MixedDataset(PairDataset):
    """The edited pairs, and as many correct ones as make `share` of the whole.

    The correct ones are drawn from the corpus's unchanged pairs and from the targets of its edited ones.
    `chances` gives, by line, the probability that a pair takes part in an epoch; the default is 1.
    """

    def __init__(
        self,
        records: list[Record],
        dictionary: CharacterDictionary,
        longest: int,
        noise: Noise | None,
        share: float | None,
        chances: Mapping[int, float],
        seed: int,
        denoising: Denoising | None = None,
        mended: float = 0.0,
    ) -> None:
        """A `share` of None leaves the corpus's own. `mended` is a pair's chance of being partly mended."""
        super().__init__(records, dictionary, longest, noise)
        self._corpus = records
        self._share = share
        self._chances = chances
        self._seed = seed
        self._denoising = denoising
        self._mended = mended
        self._draw()

    def set_epoch(self, epoch: int) -> None:
        if epoch != self._epoch:
            super().set_epoch(epoch)
            self._draw()

    def _draw(self) -> None:
        rng = Random(f"{self._seed}/{self._epoch}")
        pool = [
            r for r in self._corpus if r.line not in self._chances or rng.random() < self._chances[r.line]
        ]
        if self._share is not None and pool:
            edited = [record for record in pool if record.source != record.references[0]]
            drawn = _repeat(pool, round(len(edited) * self._share / (1 - self._share)), rng)
            # Negative line numbers give these their own noise.
            pool = edited + [Record(-n, r.references[0], r.references[:1]) for n, r in enumerate(drawn, 1)]
        if self._mended:
            pool = [self._mend(record, rng) if rng.random() < self._mended else record for record in pool]
        self._pair_count = len(pool)
        if self._denoising:
            sentences, times, _ = self._denoising
            clean = _repeat(sentences, round(times * len(sentences)), rng)
            pool += [Record(n, sentence, (sentence,)) for n, sentence in enumerate(clean, 1)]
        self._set_records(pool)

    def _mend(self, record: Record, rng: Random) -> Record:
        source = partly_mended(record.source, record.references[0], rng)
        return record._replace(source=source) if len(source) <= self._longest else record

    def _noise_for(self, index: int) -> Noise | None:
        return self._denoising.noise if self._denoising and index >= self._pair_count else self._noise


def _repeat(items: list[_Item], count: int, rng: Random) -> list[_Item]:
    whole_copies, rest = divmod(count, len(items) or 1)
    return items * whole_copies + rng.sample(items, rest)
