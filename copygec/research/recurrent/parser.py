"""A trained semantic parser, from its checkpoint alone."""

from pathlib import Path

import torch
from fairseq.models import ARCH_CONFIG_REGISTRY, ARCH_MODEL_REGISTRY

from copygec.errors import InputError
from copygec.network.checkpoint import read_checkpoint
from copygec.research.recurrent.parsing.arguments import Lexicon
from copygec.research.recurrent.parsing.questions import respell, stem, words
from copygec.research.recurrent.task import LONGEST_QUESTION, CopygecParsingTask, ParsingConfig


class Parser:
    def __init__(self, checkpoint: Path, lexicon: Lexicon, misspellings: dict[str, list[str]]) -> None:
        state = read_checkpoint(checkpoint)
        if "vocabulary" not in state.get("task_state", {}):
            raise InputError("not a parser; train one with --task copygec_parsing", checkpoint)
        limits = {name: state["cfg"]["task"][name] for name in ("max_form_depth", "max_form_length")}
        self._task = CopygecParsingTask(ParsingConfig(**limits), state["task_state"]["vocabulary"])
        args = state["cfg"]["model"]
        ARCH_CONFIG_REGISTRY[args.arch](args)
        self._model = ARCH_MODEL_REGISTRY[args.arch].build_model(args, self._task).eval()
        self._model.load_state_dict(state["model"])
        self._lexicon, self._misspellings = lexicon, misspellings

    def parse(self, question: str) -> str:
        """The form, with its arguments restored. A question with no words has none."""
        typed = respell(words(question), self._misspellings)
        if len(typed) > LONGEST_QUESTION:
            raise InputError(f"the question has {len(typed)} words, and the limit is {LONGEST_QUESTION}")
        if not typed:
            return ""
        dictionary = self._task.source_dictionary
        masked, constants = self._lexicon.identify(typed, dictionary)
        ids = [*map(dictionary.index, stem(masked, dictionary)), dictionary.eos()]
        (form,) = self._task.parse(self._model, {"src_tokens": torch.tensor([ids])})
        return " ".join(constants.get(token, token) for token in form.split())
