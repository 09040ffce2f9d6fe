"""`copygec_lm`: train the decoder of `--arch` as a language model.

Its checkpoint holds the tied embeddings, the self-attention and the feed-forward layers. `--init-from`
loads those, and leaves the encoder, the encoder–decoder attention and the copy attention to be learned.
"""

from typing import Any

from fairseq.tasks import register_task
from torch import nn

from copygec.network.dictionary import SLOTS
from copygec.plugin.datasets.pairs import PairDataset
from copygec.plugin.models.language_model import DecoderLanguageModel
from copygec.plugin.tasks.characters import CharacterConfig, CharacterTask, Sample


@register_task("copygec_lm", dataclass=CharacterConfig)
class CopygecLanguageModelTask(CharacterTask):
    def read_split(self, split: str) -> PairDataset:
        return PairDataset(self.clean_text(split), self.dictionary, self.cfg.max_characters)

    def new_model(self, cfg: Any, from_checkpoint: bool) -> nn.Module:
        return DecoderLanguageModel(cfg, self.dictionary)

    def max_positions(self) -> Any:
        return SLOTS

    def for_model(self, sample: Sample) -> Sample:
        no_source = sample["target"][:, :0]  # With nothing to copy from, every unknown character is <unk>.
        history = self.dictionary.fill_slots(sample["net_input"]["prev_output_tokens"], no_source)
        target = self.dictionary.fill_slots(sample["target"], no_source)
        return {**sample, "net_input": {"src_tokens": history}, "target": target}
