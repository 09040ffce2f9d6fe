"""`copygec_correction`: training on learners' pairs, and correcting with fairseq's own commands."""

from dataclasses import dataclass, field, replace

from fairseq.tasks import register_task

from copygec.datasets.correct_pairs import MixedDataset
from copygec.datasets.pairs import PairDataset
from copygec.errors import InputError
from copygec.tasks.characters import CharacterConfig, Sample
from copygec.tasks.validation import ScoredTask
from copygec.text.files import read_lines
from copygec.text.noise import Noise
from copygec.text.noise_rates import NoiseRates
from copygec.text.prepared import Record, read_pairs

_LEARNER_NOISE = NoiseRates(0, 0, 0, 0, noise_mined=1, noise_sound=0.01, noise_word=0.005)


@dataclass
class CorrectionConfig(CharacterConfig):
    correct_share: float = field(
        default=-1.0, metadata={"help": "share of correct pairs in each epoch; by default, the corpus's own"}
    )
    sentence_copying: bool = field(
        default=False,
        metadata={
            "help": "make half the pairs correct, and decode those without the encoder-decoder attention"
        },
    )
    source_noise: float = field(
        default=0.0,
        metadata={"help": "add learner-like errors to the sources each epoch; 1 is the corpus's rate"},
    )


@register_task("copygec_correction", dataclass=CorrectionConfig)
class CopygecCorrectionTask(ScoredTask):
    def read_split(self, split: str) -> PairDataset:
        """SPLIT.tsv holds pairs; failing that, SPLIT.txt holds sources to correct."""
        path, sources = self.folder / f"{split}.tsv", self.folder / f"{split}.txt"
        if not path.exists() and sources.exists():
            lines = [Record(number, line, ()) for number, line in enumerate(read_lines(sources), 1)]
            return PairDataset(lines, self.dictionary, self.cfg.max_characters)
        records = self.usable(read_pairs(path), path)
        if split != self.cfg.train_subset:
            return PairDataset(records, self.dictionary, self.cfg.max_characters)
        share = 0.5 if self.cfg.sentence_copying and self.cfg.correct_share < 0 else self.cfg.correct_share
        if share >= 1:
            raise InputError("--correct-share must be less than 1")
        if share < 0:
            return PairDataset(records, self.dictionary, self.cfg.max_characters, self._noise())
        if all(record.source == record.references[0] for record in records):
            raise InputError("no pair has an edit", path)
        return MixedDataset(
            records, self.dictionary, self.cfg.max_characters, self._noise(), share, self.cfg.seed
        )

    def _noise(self) -> Noise | None:
        if not self.cfg.source_noise:
            return None
        if not 0 < self.cfg.source_noise <= 10:
            raise InputError("--source-noise must be from 0 to 10")
        scaled = {name: rate * self.cfg.source_noise for name, rate in vars(_LEARNER_NOISE).items()}
        pairs = self.folder / f"{self.cfg.train_subset}.tsv"
        return Noise(replace(_LEARNER_NOISE, **scaled), self.cfg.seed, self.dictionary.characters, pairs)

    def for_training(self, sample: Sample) -> Sample:
        ready = self.for_model(sample)
        if self.cfg.sentence_copying:
            source = sample["net_input"]["src_tokens"]
            pairs = zip(source.tolist(), sample["references"], strict=True)
            is_correct = [self.dictionary.text(row) == references[0] for row, references in pairs]
            ready["net_input"]["copied_rows"] = source.new_tensor(is_correct).bool()
        return ready
