"""`copygec_correction`: training on learners' pairs, and correcting with fairseq's own commands."""

from dataclasses import dataclass, field

import torch
from fairseq.tasks import register_task

from copygec.errors import InputError
from copygec.plugin.datasets.correct_text import chances, correct_sentences
from copygec.plugin.datasets.mixing import Denoising, MixedDataset
from copygec.plugin.datasets.pairs import PairDataset
from copygec.plugin.tasks.characters import CharacterConfig, Sample
from copygec.plugin.tasks.validation import ScoredTask
from copygec.text.files import read_lines
from copygec.text.table import Record, read_pairs
from copygec.training.noise.generator import Noise
from copygec.training.noise.rates import NoiseRates

_MOST = {"source_noise": 10, "denoising": 100, "source_masking": 1, "partly_mended": 1}
_LEARNER_NOISE = NoiseRates(0, 0, 0, 0, noise_mined=1, noise_sound=0.01, noise_word=0.005)


@dataclass
class CorrectionConfig(NoiseRates, CharacterConfig):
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
    denoising: float = field(
        default=0.0,
        metadata={
            "help": "also restore each correct sentence from the noise flags' noise, this often an epoch"
        },
    )
    partly_mended: float = field(
        default=0.0,
        metadata={"help": "probability that a pair with several errors comes with some of them mended"},
    )
    source_masking: float = field(
        default=0.0, metadata={"help": "probability of hiding each source character, which must be generated"}
    )


@register_task("copygec_correction", dataclass=CorrectionConfig)
class CopygecCorrectionTask(ScoredTask):
    def check_settings(self) -> None:
        super().check_settings()
        NoiseRates.of(self.cfg).check()
        for name, most in _MOST.items():
            if not 0 <= getattr(self.cfg, name) <= most:
                raise InputError(f"--{name.replace('_', '-')} must be from 0 to {most}")
        if self.cfg.correct_share >= 1:
            raise InputError("--correct-share must be less than 1")

    def read_split(self, split: str) -> PairDataset:
        """SPLIT.tsv holds pairs; failing that, SPLIT.txt holds sources to correct."""
        path, sources = self.folder / f"{split}.tsv", self.folder / f"{split}.txt"
        if not path.exists() and sources.exists():
            lines = [Record(number, line, ()) for number, line in enumerate(read_lines(sources), 1)]
            return self.sources_only(lines, sources)
        records = self.usable(read_pairs(path), path)
        if split != self.cfg.train_subset:
            return PairDataset(records, self.dictionary, self.cfg.max_characters)
        mixed = MixedDataset(
            records,
            self.dictionary,
            self.cfg.max_characters,
            self._noise(),
            self._correct_share(),
            chances(self.cfg, path),
            self.cfg.seed,
            self._denoising(),
            self.cfg.partly_mended,
        )
        if not len(mixed):
            raise InputError("no pair with an edit is left to train on", path)
        return mixed

    def _correct_share(self) -> float | None:
        if self.cfg.correct_share >= 0:
            return self.cfg.correct_share
        return 0.5 if self.cfg.sentence_copying else None

    def _noise(self) -> Noise | None:
        if not self.cfg.source_noise:
            return None
        scaled = {name: rate * self.cfg.source_noise for name, rate in vars(_LEARNER_NOISE).items()}
        pairs = self.folder / f"{self.cfg.train_subset}.tsv"
        return Noise(NoiseRates(**scaled), self.cfg.seed, self.dictionary.characters, pairs)

    def _denoising(self) -> Denoising | None:
        if not self.cfg.denoising:
            return None
        correct = correct_sentences(self.cfg, self.folder)
        sentences = [sentence for sentence in correct if 0 < len(sentence) <= self.cfg.max_characters]
        noise = Noise(
            NoiseRates.of(self.cfg), self.cfg.seed, self.dictionary.characters, self.folder / "train.tsv"
        )
        return Denoising(sentences, self.cfg.denoising, noise)

    def for_training(self, sample: Sample) -> Sample:
        ready = self.for_model(sample)
        if self.cfg.sentence_copying:
            source = sample["net_input"]["src_tokens"]
            pairs = zip(source.tolist(), sample["references"], strict=True)
            is_correct = [self.dictionary.text(row) == references[0] for row, references in pairs]
            ready["net_input"]["copied_rows"] = source.new_tensor(is_correct).bool()
        if self.cfg.source_masking:
            source = ready["net_input"]["src_tokens"]
            is_known = (source >= self.dictionary.nspecial) & (source < self.dictionary.first_slot)
            is_hidden = is_known & (torch.rand(source.shape, device=source.device) < self.cfg.source_masking)
            # Nothing else uses the start symbol, and BERT reads it as its [MASK].
            ready["net_input"]["src_tokens"] = source.masked_fill(is_hidden, self.dictionary.bos())
        return ready
