"""A pretrained BERT's settings, vocabulary and weights, from a folder or the Hugging Face hub."""

import json
import unicodedata
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor

from copygec.errors import InputError
from copygec.network.dictionary import Dictionary

# Chinese BERTs have no ids for these marks.
_LOOK_ALIKES = dict(zip("“”‘’…—", "\"\"''.-", strict=True))


class BertFiles:
    def __init__(self, name: str) -> None:
        self._name = name
        self.config = json.loads(self._find("config.json").read_text("utf-8"))
        if self.config.get("model_type", "bert") != "bert" or self.config.get("hidden_act") != "gelu":
            raise InputError("the encoder must have BERT's architecture, with GELU", name)
        tokens = self._find("vocab.txt").read_text("utf-8").split("\n")
        self.vocabulary = {token: index for index, token in enumerate(tokens)}
        path = self._find("model.safetensors", "pytorch_model.bin")
        saved = (
            load_file(path) if path.suffix == ".safetensors" else torch.load(path, "cpu", weights_only=True)
        )
        self._weights = {
            key.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): tensor
            for key, tensor in saved.items()
        }

    def __getitem__(self, key: str) -> Tensor:
        if key not in self._weights:
            raise InputError(
                f"the encoder has no {key}; it must be a BERT with its masked-language head", self._name
            )
        return self._weights[key].float()

    def affine(self, name: str) -> tuple[Tensor, Tensor]:
        return self[f"{name}.weight"], self[f"{name}.bias"]

    def ids_for(self, dictionary: Dictionary) -> Tensor:
        """BERT's id for each symbol of `dictionary`."""
        special = {"<s>": "[MASK]", "<pad>": "[PAD]", "</s>": "[SEP]"} | _LOOK_ALIKES
        ids = []
        for symbol in dictionary.symbols:
            forms = symbol, special.get(symbol), unicodedata.normalize("NFKC", symbol).lower(), "[UNK]"
            ids.append(next(self.vocabulary[form] for form in forms if form in self.vocabulary))
        return torch.tensor(ids)

    def _find(self, *files: str) -> Path:
        """The first of `files` that the encoder has. One that is on disk costs no request."""
        folder = Path(self._name)
        if folder.is_dir():
            if found := next((folder / file for file in files if (folder / file).is_file()), None):
                return found
            raise InputError(f"the encoder's folder has no {files[0]}", folder)
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
        from huggingface_hub.errors import EntryNotFoundError

        try:
            for file in files:
                if isinstance(cached := try_to_load_from_cache(self._name, file), str):
                    return Path(cached)
            try:
                return Path(hf_hub_download(self._name, files[0]))
            except EntryNotFoundError:
                return Path(hf_hub_download(self._name, files[-1]))
        except Exception as error:  # The hub's client raises its HTTP library's errors as well as its own.
            raise InputError(
                f"the encoder {self._name} is not a folder, is not cached, and could not be fetched "
                f"({type(error).__name__}); check the name and the network, "
                "or use --model small, which needs none"
            ) from None
