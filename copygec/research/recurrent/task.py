"""`copygec_parsing`: questions and their logical forms, for `seq2tree` and `attention_rnn`."""

import math
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from fairseq.data import Dictionary, LanguagePairDataset
from fairseq.dataclass import FairseqDataclass
from fairseq.tasks import FairseqTask, register_task
from omegaconf import MISSING
from torch import Tensor, nn

from copygec.errors import InputError, as_one_line
from copygec.plugin.criteria.ratios import Logs, log_ratio, total
from copygec.research.recurrent.parsing.arguments import Lexicon
from copygec.research.recurrent.parsing.corpus import Example, read_examples
from copygec.research.recurrent.parsing.forms import CLOSE, OPEN, same_form
from copygec.research.recurrent.parsing.questions import words

LONGEST_QUESTION = 1000
_HELD_OUT = 10


@dataclass
class ParsingConfig(FairseqDataclass):
    data: str = field(default=MISSING, metadata={"help": "a folder with train.txt: question, tab, form"})
    lexicon: str = field(
        default="", metadata={"help": "mask the corpus's entities and numbers with this file"}
    )
    max_form_depth: int = field(default=30, metadata={"help": "how deep a form's brackets may go"})
    max_form_length: int = field(default=200, metadata={"help": "how many tokens a form may have"})


class _Pairs(LanguagePairDataset):
    def batch_by_size(self, indices: Any, max_tokens: Any = None, max_sentences: Any = None, **_: Any) -> Any:
        # Given a multiple, and its default is 8, fairseq silently drops a last batch that doesn't fill it.
        return super().batch_by_size(indices, max_tokens, max_sentences, 1)


@register_task("copygec_parsing", dataclass=ParsingConfig)
class CopygecParsingTask(FairseqTask):
    def __init__(self, cfg: ParsingConfig, vocabulary: list[list[str]] | None = None) -> None:
        """`vocabulary` is a checkpoint's words and form tokens. With it, no corpus is read."""
        super().__init__(cfg)
        self._vocabulary = vocabulary or self._count()
        self._dictionaries = [_dictionary(symbols) for symbols in self._vocabulary]

    @property
    def source_dictionary(self) -> Dictionary:
        return self._dictionaries[0]

    @property
    def target_dictionary(self) -> Dictionary:
        return self._dictionaries[1]

    def state_dict(self) -> dict[str, Any]:
        return {"vocabulary": self._vocabulary}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        with as_one_line():
            if state_dict.get("vocabulary") != self._vocabulary:
                raise InputError(
                    "the checkpoint was trained on another train.txt or --lexicon", self.cfg.data
                )

    def _count(self) -> list[list[str]]:
        """A word seen once is left unknown, so that the model learns what to do with new ones."""
        examples = self._examples("train")
        counts = Counter(word for example in examples for word in example.question)
        tokens = {OPEN, CLOSE}.union(*(example.form for example in examples))
        return [sorted(word for word, count in counts.items() if count > 1), sorted(tokens)]

    @cached_property
    def _lexicon(self) -> Lexicon | None:
        return Lexicon.read(Path(self.cfg.lexicon)) if self.cfg.lexicon else None

    def _examples(self, split: str) -> list[Example]:
        """Without a valid.txt, every tenth example of train.txt is held out."""
        folder = Path(self.cfg.data)
        is_shared = split in ("train", "valid") and not (folder / "valid.txt").exists()
        path = folder / ("train.txt" if is_shared else f"{split}.txt")
        with as_one_line():
            examples = read_examples(path, self.cfg.max_form_depth, self.cfg.max_form_length, self._lexicon)
            if not is_shared:
                return examples
            if len(examples) < _HELD_OUT:
                raise InputError(
                    f"fewer than {_HELD_OUT} examples leave none to hold out; add valid.txt", path
                )
        return [each for n, each in enumerate(examples, 1) if (n % _HELD_OUT == 0) == (split == "valid")]

    def has_sharded_data(self, split: str) -> bool:
        return False

    def max_positions(self) -> tuple[int, int]:
        return LONGEST_QUESTION + 1, self.cfg.max_form_length + 1

    def load_dataset(self, split: str, combine: bool = False, **kwargs: Any) -> None:
        sides: list[Any] = []
        for rows, dictionary in zip(
            zip(*self._examples(split), strict=True), self._dictionaries, strict=True
        ):
            sides += [[_ids(row, dictionary) for row in rows], [len(row) + 1 for row in rows], dictionary]
        self.datasets[split] = _Pairs(*sides)

    def get_interactive_tokens_and_lengths(
        self, lines: list[str], encode_fn: Callable[[str], str]
    ) -> tuple[list[Tensor], list[int]]:
        questions = [words(encode_fn(line)) for line in lines]
        if self._lexicon:
            questions = [self._lexicon.identify(question)[0] for question in questions]
        tokens = [_ids(question, self.source_dictionary) for question in questions]
        return tokens, [len(row) for row in tokens]

    def build_dataset_for_inference(self, src_tokens: list[Tensor], src_lengths: list[int], **_: Any) -> Any:
        return _Pairs(src_tokens, src_lengths, self.source_dictionary)

    def build_generator(self, *args: Any, **kwargs: Any) -> Any:
        generator = super().build_generator(*args, **kwargs)
        # A form that the search cut short would not be well bracketed.
        generator.max_len_a, generator.max_len_b = 0, self.cfg.max_form_length
        generator.unk_penalty = math.inf
        return generator

    def parse(self, model: nn.Module, net_input: dict[str, Tensor]) -> list[str]:
        """Each question's form, by greedy search."""
        generator = self.build_generator([model], Namespace(beam=1))
        found = self.inference_step(generator, [model], {"net_input": net_input})
        return [self.target_dictionary.string(hypotheses[0]["tokens"]) for hypotheses in found]

    def valid_step(self, sample: dict[str, Any], model: nn.Module, criterion: nn.Module) -> Any:
        loss, size, log = super().valid_step(sample, model, criterion)
        dictionary = self.target_dictionary
        gold = [dictionary.string(row[row != dictionary.pad()]) for row in sample["target"]]
        matches = sum(map(same_form, self.parse(model, sample["net_input"]), gold))
        return loss, size, log | {"matches": matches}

    def reduce_metrics(self, logging_outputs: Logs, criterion: nn.Module) -> None:
        super().reduce_metrics(logging_outputs, criterion)
        if any("matches" in log for log in logging_outputs):
            log_ratio("exact", 100 * total(logging_outputs, "matches"), total(logging_outputs, "nsentences"))


def _dictionary(symbols: Iterable[str]) -> Dictionary:
    dictionary = Dictionary()
    for symbol in symbols:
        dictionary.add_symbol(symbol)
    return dictionary


def _ids(tokens: list[str], dictionary: Dictionary) -> Tensor:
    return torch.tensor([*map(dictionary.index, tokens), dictionary.eos()])
