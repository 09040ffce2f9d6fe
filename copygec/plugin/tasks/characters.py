"""What our tasks share: prepared data, and unknown characters copied through slots."""

import logging
import math
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

import torch
from fairseq.dataclass import FairseqDataclass
from fairseq.tasks import FairseqTask
from omegaconf import II, MISSING
from torch import Tensor, nn

from copygec.errors import InputError, as_one_line
from copygec.network.bigrams import Bigrams
from copygec.network.checkpoint import read_checkpoint
from copygec.network.checkpoint_format import Stamp, read_characters
from copygec.network.dictionary import SLOTS, CharacterDictionary
from copygec.network.precision import has_bfloat16, mixed_precision, without_cudnn
from copygec.plugin.datasets.bigram_counts import count_bigrams
from copygec.plugin.datasets.correct_text import TextChoice, check_choice, clean_sentences, correct_sentences
from copygec.plugin.datasets.pairs import PairDataset
from copygec.plugin.models.bert_vectors import start_embeddings
from copygec.plugin.models.warm_start import starting_checkpoint, warm_start
from copygec.plugin.optimisers.muon import mark_tables
from copygec.plugin.tasks.unknown_characters import keep_unknown
from copygec.store import dictionary as dict_txt
from copygec.text.table import Record
from copygec.training.prepared import check_format, clean_text_path, read_sentences

logger = logging.getLogger(__name__)

Sample = dict[str, Any]


@dataclass
class CharacterConfig(TextChoice, FairseqDataclass):
    data: str = field(default=MISSING, metadata={"help": "a folder that data_prep wrote"})
    init_from: str = field(default="", metadata={"help": "a checkpoint to start from, or base or small"})
    embeddings_from: str = field(
        default="", metadata={"help": "a BERT, by hub id or folder, whose vectors start the embeddings"}
    )
    max_characters: int = field(
        default=200, metadata={"help": "skip training and validation pairs with a longer side than this"}
    )
    float32: bool = field(
        default=False, metadata={"help": "train in float32, even on a processor that has bfloat16"}
    )
    no_restore_unknown: bool = field(
        default=False,
        metadata={"help": "in a search, let the model drop or repeat a character outside its dictionary"},
    )
    path: Optional[str] = II("common_eval.path")  # noqa: UP045  (fairseq reads no other form.)
    seed: int = II("common.seed")
    train_subset: str = II("dataset.train_subset")


class CharacterTask(FairseqTask):
    def __init__(self, cfg: CharacterConfig) -> None:
        super().__init__(cfg)
        self.folder = Path(cfg.data)
        without_cudnn()
        with as_one_line():
            self.check_settings()
            check_format(self.folder)
            self.dictionary = CharacterDictionary(self._characters())

    def check_settings(self) -> None:
        """Before any data is read, so that a recipe's last stage can be checked before its first is run."""
        if not 0 < self.cfg.max_characters < SLOTS:
            raise InputError(f"--max-characters must be from 1 to {SLOTS - 1}")
        check_choice(self.cfg)

    def _characters(self) -> list[str]:
        """A search needs no dict.txt, since a checkpoint holds its own dictionary."""
        if (self.folder / "dict.txt").exists() or not self.cfg.path:
            return dict_txt.read_characters(self.folder / "dict.txt")
        first = Path(self.cfg.path.split(os.pathsep)[0])
        return read_characters(read_checkpoint(first)["model"])

    @property
    def source_dictionary(self) -> CharacterDictionary:
        return self.dictionary

    target_dictionary = source_dictionary

    def max_positions(self) -> tuple[int, int]:
        return SLOTS, 2 * SLOTS

    def has_sharded_data(self, split: str) -> bool:
        return False

    def load_dataset(self, split: str, combine: bool = False, **kwargs: Any) -> None:
        with as_one_line():
            self.datasets[split] = self.read_split(split)

    def read_split(self, split: str) -> PairDataset:
        raise NotImplementedError

    def clean_text(self, split: str, more: Iterable[Record] = ()) -> list[Record]:
        """A split's usable clean sentences. `more` are added to them."""
        path = clean_text_path(self.folder, split)
        is_training = split == self.cfg.train_subset == "train"
        records = [*(clean_sentences(self.cfg, self.folder) if is_training else read_sentences(path)), *more]
        if not records:
            raise InputError("no clean text is here to pre-train on; prepare the data with --clean", path)
        return self.usable(records, path)

    def usable(self, records: Iterable[Record], path: Path) -> list[Record]:
        kept, empty, long = [], 0, 0
        for record in records:
            sides = record.source, record.references[0]
            if not all(side.strip() for side in sides):
                empty += 1
            elif max(map(len, sides)) > self.cfg.max_characters:
                long += 1
            else:
                kept.append(record)
        logger.info("%s: kept %d pairs; skipped %d empty and %d over-long", path, len(kept), empty, long)
        if not kept:
            raise InputError(f"nothing to use: {empty} pairs are empty and {long} over-long", path)
        return kept

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> nn.Module:
        model = self.new_model(cfg, from_checkpoint)
        mark_tables(model, cfg)
        with as_one_line():
            if self.cfg.embeddings_from and not from_checkpoint:
                embedding = model.get_submodule("decoder.embed_tokens")
                start_embeddings(embedding, self.dictionary, self.cfg.embeddings_from)
            if self.cfg.init_from and not from_checkpoint:
                warm_start(model, Stamp(self.dictionary), starting_checkpoint(self.cfg.init_from))
            for table in model.modules():
                if isinstance(table, Bigrams) and table.is_empty() and not from_checkpoint:
                    table.fill(count_bigrams(correct_sentences(self.cfg, self.folder), self.dictionary))
        return model

    def new_model(self, cfg: Any, from_checkpoint: bool) -> nn.Module:
        return super().build_model(cfg, from_checkpoint)

    def for_model(self, sample: Sample) -> Sample:
        """A copy of the batch with its unknown characters in slots."""
        source = sample["net_input"]["src_tokens"]
        net_input = dict(sample["net_input"])
        for key in net_input.keys() & {"src_tokens", "prev_output_tokens"}:
            net_input[key] = self.dictionary.fill_slots(net_input[key], source)
        target = sample.get("target")
        filled = None if target is None else self.dictionary.fill_slots(target, source)
        return {**sample, "net_input": net_input, "target": filled}

    def train_step(self, sample: Sample, model: nn.Module, criterion: Any, *args: Any, **kwargs: Any) -> Any:
        if sample["target"].is_cpu and has_bfloat16() and not self.cfg.float32:
            criterion = mixed_precision()(criterion)
        return super().train_step(self.for_training(sample), model, criterion, *args, **kwargs)

    def for_training(self, sample: Sample) -> Sample:
        return self.for_model(sample)

    def valid_step(self, sample: Sample, model: nn.Module, criterion: nn.Module) -> Any:
        return super().valid_step(self.for_model(sample), model, criterion)

    def build_generator(self, *args: Any, **kwargs: Any) -> Any:
        generator = super().build_generator(*args, **kwargs)
        generator.unk_penalty = math.inf  # <unk> stands for no character in particular.
        return generator

    def inference_step(
        self,
        generator: Any,
        models: list[nn.Module],
        sample: Sample,
        prefix_tokens: Tensor | None = None,
        constraints: Tensor | None = None,
    ) -> list[list[dict[str, Tensor]]]:
        source = sample["net_input"]["src_tokens"]
        if prefix_tokens is not None:
            prefix_tokens = self.dictionary.fill_slots(prefix_tokens, source)
        slotted = self.for_model(sample)
        found = super().inference_step(generator, models, slotted, prefix_tokens, constraints)
        for row, slotted_row, hypotheses in zip(
            source, slotted["net_input"]["src_tokens"], found, strict=True
        ):
            real = slotted_row[slotted_row != self.dictionary.pad()].tolist()
            for hypothesis in hypotheses:
                if not self.cfg.no_restore_unknown:
                    keep_unknown(hypothesis, real, self.dictionary.first_slot)
                hypothesis["tokens"] = self.dictionary.empty_slots(hypothesis["tokens"], row)
        return found

    def get_interactive_tokens_and_lengths(
        self, lines: list[str], encode_fn: Callable[[str], str]
    ) -> tuple[list[Tensor], list[int]]:
        tokens = [torch.tensor(self.dictionary.ids(encode_fn(line))) for line in lines]
        return tokens, [len(row) for row in tokens]

    def build_dataset_for_inference(
        self, src_tokens: list[Tensor], src_lengths: list[int], **_: Any
    ) -> PairDataset:
        records = [Record(n, self.dictionary.string(row), ()) for n, row in enumerate(src_tokens, 1)]
        with as_one_line():
            return self.sources_only(records, None)

    def sources_only(self, records: list[Record], path: Path | None) -> PairDataset:
        for line, source, _ in records:
            if len(source) >= SLOTS:
                cause = (
                    f"{source[:10]}… has {len(source)} characters, and fairseq's commands take {SLOTS - 1}"
                )
                raise InputError(f"{cause}; split it, or use copygec correct", path, line)
        return PairDataset(records, self.dictionary, SLOTS)
