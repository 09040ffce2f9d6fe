"""`copygec_denoising`: restore clean sentences from noised ones."""

from dataclasses import dataclass, field
from functools import cached_property

from fairseq.tasks import register_task

from copygec.plugin.datasets.correct_text import targets
from copygec.plugin.datasets.pairs import PairDataset
from copygec.plugin.tasks.characters import CharacterConfig
from copygec.plugin.tasks.validation import ScoredTask
from copygec.training.noise.generator import Noise
from copygec.training.noise.rates import NoiseRates


@dataclass
class DenoisingConfig(NoiseRates, CharacterConfig):
    with_targets: bool = field(
        default=False, metadata={"help": "train on the targets of train.tsv too, as clean text"}
    )


@register_task("copygec_denoising", dataclass=DenoisingConfig)
class CopygecDenoisingTask(ScoredTask):
    def check_settings(self) -> None:
        super().check_settings()
        NoiseRates.of(self.cfg).check()

    @cached_property
    def _noise(self) -> Noise:
        rates = NoiseRates.of(self.cfg)
        return Noise(rates, self.cfg.seed, self.dictionary.characters, self.folder / "train.tsv")

    def read_split(self, split: str) -> PairDataset:
        """fairseq holds a validation set at epoch 1, so its noise never changes."""
        with_targets = self.cfg.with_targets and split == self.cfg.train_subset
        records = self.clean_text(split, targets(self.cfg, self.folder) if with_targets else ())
        return PairDataset(records, self.dictionary, self.cfg.max_characters, self._noise)
