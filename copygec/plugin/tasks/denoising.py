"""`copygec_denoising`: restore clean sentences from noised ones."""

from dataclasses import dataclass, field
from functools import cached_property

from fairseq.tasks import register_task

from copygec.plugin.datasets.pairs import PairDataset
from copygec.plugin.tasks.characters import CharacterConfig
from copygec.plugin.tasks.validation import ScoredTask
from copygec.text.table import Record, read_pairs
from copygec.training.noise.generator import Noise
from copygec.training.noise.rates import NoiseRates
from copygec.training.prepared import clean_text_path, read_sentences


@dataclass
class DenoisingConfig(NoiseRates, CharacterConfig):
    with_targets: bool = field(
        default=False, metadata={"help": "train on the targets of train.tsv too, as clean text"}
    )


@register_task("copygec_denoising", dataclass=DenoisingConfig)
class CopygecDenoisingTask(ScoredTask):
    @cached_property
    def _noise(self) -> Noise:
        rates = NoiseRates.of(self.cfg)
        return Noise(rates, self.cfg.seed, self.dictionary.characters, self.folder / "train.tsv")

    def read_split(self, split: str) -> PairDataset:
        """fairseq holds a validation set at epoch 1, so its noise never changes."""
        path = clean_text_path(self.folder, split)
        records = self.usable(read_sentences(path), path)
        if self.cfg.with_targets and split == self.cfg.train_subset:
            records += self._targets()
        return PairDataset(records, self.dictionary, self.cfg.max_characters, self._noise)

    def _targets(self) -> list[Record]:
        path = self.folder / "train.tsv"
        # Negative line numbers give these their own noise.
        targets = (Record(-r.line, r.references[0], r.references[:1]) for r in read_pairs(path))
        return self.usable(targets, path)
