"""`copygec_finetuning`: learning new pairs while rehearsing what the starting model knew.

    loss = the criterion's on the pairs + w · KL(p_start ‖ p) on noised sentences of clean.txt

Narrow pairs teach that everything else is correct. The second term holds the model to its own earlier
probabilities, so its threshold keeps its meaning too.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

import torch
from fairseq.tasks import register_task
from fairseq.utils import apply_to_sample
from torch import Tensor, nn

from copygec.errors import InputError, as_one_line
from copygec.plugin.datasets.pairs import PairDataset
from copygec.plugin.tasks.characters import CharacterConfig, CharacterTask, Sample
from copygec.text.table import Record, read_pairs
from copygec.training.noise.generator import Noise
from copygec.training.noise.rates import NoiseRates
from copygec.training.prepared import read_sentences

_NOISE = NoiseRates(
    *(0.015, 0.003, 0.003, 0), noise_sound=0.015, noise_word=0.015, noise_similar=0.06, noise_grammar=0.4
)


@dataclass
class FinetuningConfig(CharacterConfig):
    rehearsal: float = field(
        default=4.0, metadata={"help": "w, the weight of staying near --init-from's model on general text"}
    )


@register_task("copygec_finetuning", dataclass=FinetuningConfig)
class CopygecFinetuningTask(CharacterTask):
    def read_split(self, split: str) -> PairDataset:
        path = self.folder / f"{split}.tsv"
        return PairDataset(self.usable(read_pairs(path), path), self.dictionary, self.cfg.max_characters)

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> nn.Module:
        if not self.cfg.init_from and not from_checkpoint:
            with as_one_line():
                raise InputError("copygec_finetuning needs --init-from")
        model = super().build_model(cfg, from_checkpoint)
        # fairseq restores a resumed run's weights later, so these are always the starting ones.
        frozen = {id(buffer): buffer for buffer in model.buffers()}  # The copy shares BERT's own weights.
        self._start = deepcopy(model, frozen).eval()
        return model

    def train_step(
        self, sample: Sample, model: nn.Module, criterion: Any, optimizer: Any, update_num: int, **kwargs: Any
    ) -> Any:
        def with_rehearsal(model: nn.Module, sample: Sample) -> tuple[Tensor, int, dict[str, Any]]:
            loss, size, log = criterion(model, sample)
            general = apply_to_sample(lambda each: each.to(loss.device), self._general(update_num, size))
            return loss + self.cfg.rehearsal * size * self._drift(model, general), size, log

        chosen = with_rehearsal if self.cfg.rehearsal else criterion
        return super().train_step(sample, model, chosen, optimizer, update_num, **kwargs)

    @cached_property
    def _sentences(self) -> list[str]:
        return sorted((record.source for record in read_sentences(self.folder / "clean.txt")), key=len)

    @cached_property
    def _noise(self) -> Noise:
        return Noise(_NOISE, self.cfg.seed, self.dictionary.characters, self.folder / "train.tsv")

    def _general(self, update: int, characters: int) -> Sample:
        """A batch of about that many characters. Its sentences are of like length, to save padding."""
        rng = Random(f"{self.cfg.seed}/{update}")
        count = min(
            len(self._sentences), max(1, characters // len(self._sentences[len(self._sentences) // 2]))
        )
        window = min(len(self._sentences), 8 * count)
        first = rng.randrange(-window // 2, len(self._sentences) - window // 2)
        near = self._sentences[max(0, first) : first + window]
        drawn = rng.sample(near, min(count, len(near)))
        records = [Record(n, text, (text,)) for n, text in enumerate(drawn)]
        pairs = PairDataset(records, self.dictionary, self.cfg.max_characters, self._noise)
        pairs.set_epoch(update)
        return self.for_model(pairs.collater([pairs[n] for n in range(len(pairs))]))

    def _drift(self, model: Any, sample: Sample) -> Tensor:
        """The mean KL divergence of the next character's distribution, along the clean sentences."""
        start: Any = self._start.to(next(model.parameters()))  # fairseq moves the model after it is built.
        is_real = sample["target"] != self.dictionary.pad()
        with torch.no_grad():
            before = start.get_normalized_probs(start(**sample["net_input"]), log_probs=True)[is_real]
        now = model.get_normalized_probs(model(**sample["net_input"]), log_probs=True)[is_real]
        return (before.exp() * (before - now)).sum(1).mean()
